package dev.mien.features.filter;

import dev.mien.core.image.Image;
import dev.mien.core.store.Codecs;
import dev.mien.features.extract.FeatureExtractor;

/**
 * Preprocesses an aligned face before feature extraction. Implementations must be thread-safe.
 *
 * <pre>{@code
 * FeatureExtractor extractor = FaceFilter.tanTriggs().before(FaceFilter.ellipse().before(Lbp.standard()));
 * }</pre>
 */
public interface FaceFilter {
    /** {@return a histogram equalization filter, whose output is grayscale} */
    static FaceFilter equalisation() {
        return new HistogramEqualization();
    }

    /**
     * Returns the illumination normalization of Tan and Triggs (2010) with the paper's parameters: gamma 0.2, and
     * sigmas of 1 and 2 pixels.
     *
     * @return a filter whose output is grayscale
     */
    static FaceFilter tanTriggs() {
        return tanTriggs(0.2, 1, 2);
    }

    /**
     * Returns the filter of {@link #tanTriggs()} with the given parameters.
     *
     * @param gamma the gamma correction exponent, in [0.01, 1]; a lower value brightens shadows more
     * @param innerSigma the standard deviation of the inner Gaussian in pixels, in [0.1, 100]; finer detail is removed
     * @param outerSigma the standard deviation of the outer Gaussian in pixels, from {@code 1.01 * innerSigma} to 200;
     *     coarser shading is removed
     * @return a filter whose output is grayscale
     * @throws IllegalArgumentException if a parameter is out of range
     */
    static FaceFilter tanTriggs(double gamma, double innerSigma, double outerSigma) {
        return new TanTriggs(gamma, innerSigma, outerSigma);
    }

    /** {@return a mask that fills the area outside the image's inscribed ellipse with the mean interior color} */
    static FaceFilter ellipse() {
        return ellipse(1, 1);
    }

    /**
     * Returns the mask of {@link #ellipse()} for a centered ellipse of the given size.
     *
     * @param width the ellipse's width as a fraction of the image width, in [0.2, 1.5]
     * @param height the ellipse's height as a fraction of the image height, in [0.2, 1.5]
     * @return the filter
     * @throws IllegalArgumentException if {@code width} or {@code height} is out of range
     */
    static FaceFilter ellipse(double width, double height) {
        return new EllipticalMask(width, height);
    }

    /** {@return the codecs of all built-in types, which are {@link Codecs#installed()}} */
    static Codecs codecs() {
        return Codecs.installed();
    }

    /**
     * Filters an aligned face.
     *
     * @param face the aligned face image
     * @return the filtered image, of the same size
     */
    Image apply(Image face);

    /**
     * Returns the identifier of this filter. It must be stable across runs, and must change with any setting that
     * affects the output pixels.
     *
     * @return the identifier
     */
    String id();

    /**
     * Composes this filter with an extractor.
     *
     * @param extractor the extractor to apply to the filtered image
     * @return an extractor that applies this filter and then {@code extractor}
     */
    default FeatureExtractor before(FeatureExtractor extractor) {
        return new FilteredExtractor(this, extractor);
    }
}
