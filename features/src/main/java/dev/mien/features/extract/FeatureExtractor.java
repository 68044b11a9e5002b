package dev.mien.features.extract;

import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.image.Image;
import dev.mien.features.llc.Codebook;

/** Computes a feature vector from an aligned face image. Implementations must be thread-safe. */
public interface FeatureExtractor {
    /**
     * Returns the LLC spatial pyramid descriptor of Chen, Gallagher and Girod (2014).
     *
     * @param codebook the visual vocabulary
     * @return an extractor of 21 channels, each with one value per visual word
     */
    static LlcPyramid llcPyramid(Codebook codebook) {
        return new LlcPyramid(codebook, false);
    }

    /**
     * Returns the feature space of the vectors extracted from images of the given size. Its id must change with any
     * setting or weight that affects the feature values.
     *
     * @param width the image width in pixels
     * @param height the image height in pixels
     * @return the feature space
     * @throws IllegalArgumentException if this extractor does not support the size
     */
    FeatureSpace space(int width, int height);

    /**
     * Extracts the features of one face, on the calling thread.
     *
     * @param face the aligned face image
     * @return a vector in the {@linkplain #space feature space} for the size of {@code face}
     * @throws IllegalArgumentException if this extractor does not support the size of {@code face}
     */
    FeatureVector extract(Image face);

    /**
     * Back-projects feature attributions to pixels, for a heat map. Each feature's attribution is distributed over the
     * pixels that contributed to that feature. If no pixel contributed, it is distributed over the feature's receptive
     * field, so that the total is conserved. Extractors implement this method; callers use {@link Trace#of}.
     * An extractor without a known mapping to pixels can delegate to {@link Trace#addByOcclusion}.
     *
     * @param face the aligned face image
     * @param attributions one value of either sign for each feature that {@link #extract} returns
     * @param trace the accumulator of the per-pixel attributions
     * @throws UnsupportedOperationException unless the extractor overrides this method
     */
    default void trace(Image face, float[] attributions, Trace trace) {
        throw new UnsupportedOperationException("The features " + space(face.width(), face.height())
                + " cannot be traced back to pixels. Use the LLC pyramid, LBP, HOG, pixels or a network,"
                + " or override FeatureExtractor.trace in a custom extractor");
    }
}
