/**
 * Face image quality assessment: an overall score, the measures behind it, and named defects. Start with
 * {@link dev.mien.applications.quality.FaceQuality}, which {@link dev.mien.applications.quality.QualityAssessor}
 * computes.
 */
@NullMarked
package dev.mien.applications.quality;

import org.jspecify.annotations.NullMarked;
