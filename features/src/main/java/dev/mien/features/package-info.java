/**
 * Converts photos to feature vectors. Start at {@link dev.mien.features.FacePipeline}, which combines a detector, an
 * aligner and a {@link dev.mien.features.extract.FeatureExtractor}.
 */
@NullMarked
package dev.mien.features;

import org.jspecify.annotations.NullMarked;
