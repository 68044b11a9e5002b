package dev.mien.applications.age;

import dev.mien.applications.dataset.Columns;
import dev.mien.classifiers.Attribute;
import dev.mien.classifiers.composite.CompositeRegressor;
import dev.mien.classifiers.composite.CompositeTrainer;
import dev.mien.features.FacePipeline;
import dev.mien.features.align.FaceAligner;
import dev.mien.features.detect.FaceDetector;
import dev.mien.features.filter.FaceFilter;
import dev.mien.features.texture.Lbp;

/**
 * Presets for Yip's "Utilizing Posterior Probability for Race-composite Age Estimation". The groups can be any dataset
 * column. The source slides do not specify the face size or the LBP grid, so these are Mien's choices.
 */
public final class CompositeAge {
    private CompositeAge() {}

    /**
     * Returns the pipeline: local binary pattern (LBP) histograms of the histogram-equalized inner face.
     *
     * @param detector the face detector
     * @return the pipeline
     */
    public static FacePipeline pipeline(FaceDetector detector) {
        return FacePipeline.builder()
                .detector(detector)
                .aligner(FaceAligner.innerFace())
                .extractor(FaceFilter.equalisation().before(Lbp.standard().withGrid(8, 8)))
                .build();
    }

    /**
     * Returns the paper's trainer: 400 principal components, a hard gender decision, and one support vector regressor
     * (SVR) per group, weighted by the group's posterior probability.
     *
     * @param genderColumn the header of the gender column
     * @param groupColumn the header of the group column
     * @return the trainer
     */
    public static CompositeTrainer trainer(String genderColumn, String groupColumn) {
        return CompositeRegressor.trainer()
                .choosing(Columns.attribute(genderColumn))
                .weighting(Columns.attribute(groupColumn));
    }

    /**
     * Returns a variant of {@link #trainer} that uses only the SVR of the most probable group.
     *
     * @param genderColumn the header of the gender column
     * @param groupColumn the header of the group column
     * @return the trainer
     */
    public static CompositeTrainer hardChoice(String genderColumn, String groupColumn) {
        return CompositeRegressor.trainer()
                .choosing(Columns.attribute(genderColumn))
                .choosing(Columns.attribute(groupColumn));
    }

    /**
     * Returns a variant of {@link #trainer} whose groups are age bands, so that no group label is required. This
     * variant is not in the paper.
     *
     * @param genderColumn the header of the gender column
     * @return the trainer
     */
    public static CompositeTrainer overAgeBands(String genderColumn) {
        return CompositeRegressor.trainer()
                .choosing(Columns.attribute(genderColumn))
                .weighting(AgeBand.of(Attribute.label("age")));
    }
}
