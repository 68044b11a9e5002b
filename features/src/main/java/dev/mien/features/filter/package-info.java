/**
 * Illumination normalization and background masking before feature extraction. Start at
 * {@link dev.mien.features.filter.FaceFilter}.
 */
@NullMarked
package dev.mien.features.filter;

import org.jspecify.annotations.NullMarked;
