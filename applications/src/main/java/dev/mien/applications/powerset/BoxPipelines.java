package dev.mien.applications.powerset;

import dev.mien.features.FacePipeline;
import dev.mien.features.align.FaceAligner;
import dev.mien.features.extract.JoinedExtractor;
import dev.mien.features.filter.FaceFilter;
import dev.mien.features.texture.Hog;
import dev.mien.features.texture.Pixels;

/**
 * Pipelines that extract features from the unaligned bounding box of the Haar detector. They require no eye positions
 * and no trained model file. Customize one with {@link FacePipeline#toBuilder()}.
 */
public final class BoxPipelines {
    private BoxPipelines() {}

    /**
     * Returns the raw-pixel pipeline of Bekios-Calfa, Buenaposada and Baumela. The details are Mien's choices: 25x25
     * pixels, histogram equalization and an elliptical mask.
     *
     * @return a pipeline with 625 features
     */
    public static FacePipeline paper() {
        return FacePipeline.builder()
                .aligner(FaceAligner.box(25))
                .extractor(FaceFilter.equalisation().before(FaceFilter.ellipse().before(Pixels.raw())))
                .build();
    }

    /**
     * Returns a pipeline of pixels and histograms of oriented gradients (HOG) at 48x48 pixels, which is not in the
     * paper and is more accurate than {@link #paper()}.
     *
     * @return a pipeline with 4,068 features
     */
    public static FacePipeline textured() {
        return FacePipeline.builder()
                .aligner(FaceAligner.box(48))
                .extractor(FaceFilter.equalisation()
                        .before(JoinedExtractor.of(
                                Pixels.standardised(), Hog.standard().withCell(6))))
                .build();
    }
}
