/** Feature extraction from aligned faces. Start at {@link dev.mien.features.extract.FeatureExtractor}. */
@NullMarked
package dev.mien.features.extract;

import org.jspecify.annotations.NullMarked;
