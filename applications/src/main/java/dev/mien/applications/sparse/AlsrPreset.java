package dev.mien.applications.sparse;

import dev.mien.classifiers.sparse.AlsrTrainer;
import dev.mien.classifiers.sparse.SparseRepClassifier;
import dev.mien.features.FacePipeline;
import dev.mien.features.align.FaceAligner;
import dev.mien.features.detect.FaceDetector;
import dev.mien.features.filter.FaceFilter;
import dev.mien.features.texture.Pixels;

/** Matching pipeline and trainer configurations for ALSR. All use grayscale faces of 90 x 110 pixels. */
public enum AlsrPreset {
    /** Mien's default settings, for any labels. The grid has 16 rows and 13 columns. */
    DEFAULT,
    /** The authors' settings for {@linkplain AlsrTrainer#lfw143 identity}. */
    LFW143,
    /** The authors' settings for {@linkplain AlsrTrainer#arGender gender}. */
    AR_GENDER,
    /** The authors' settings for {@linkplain AlsrTrainer#oulu expression}, with Tan-Triggs normalization. */
    OULU;

    /**
     * Creates the pipeline that extracts this preset's pixel features from a photo. The target eye positions are Mien's
     * defaults, because the authors' data sets were already aligned.
     *
     * @param detector the face detector
     * @return a new pipeline
     */
    public FacePipeline pipeline(FaceDetector detector) {
        return FacePipeline.builder()
                .detector(detector)
                .aligner(FaceAligner.builder()
                        .size(AlsrTrainer.PAPER_WIDTH, AlsrTrainer.PAPER_HEIGHT)
                        .build())
                .extractor(this == OULU ? FaceFilter.tanTriggs().before(Pixels.raw()) : Pixels.raw())
                .build();
    }

    /** {@return a new trainer builder with this preset's settings and no mask, so that every patch may vote} */
    public AlsrTrainer.Builder trainer() {
        return switch (this) {
            case DEFAULT -> SparseRepClassifier.alsr(AlsrTrainer.PAPER_WIDTH, AlsrTrainer.PAPER_HEIGHT);
            case LFW143 -> AlsrTrainer.lfw143();
            case AR_GENDER -> AlsrTrainer.arGender();
            case OULU -> AlsrTrainer.oulu();
        };
    }
}
