package dev.mien.features.locate;

import dev.mien.features.photo.Photo;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The state of one cascade initialization during training.
 *
 * @param groundTruth the annotated face; null if the photo has none
 * @param positive whether the estimate was initialized on that face
 */
record CascadeTrainingSample(
        Photo photo, @Nullable LandmarkShape groundTruth, boolean positive, ShapeEstimate estimate) {
    /** The normalized errors below which an estimate is labeled a face, and above which it is labeled a non-face. */
    private static final double MAX_POSITIVE_ERROR = 0.3;

    private static final double MIN_NEGATIVE_ERROR = 0.7;

    CascadeTrainingSample withEstimate(ShapeEstimate newEstimate) {
        return new CascadeTrainingSample(photo, groundTruth, positive, newEstimate);
    }

    boolean isOffFace() {
        return groundTruth == null || groundTruth.computeNormalizedError(estimate.shape()) > MIN_NEGATIVE_ERROR;
    }

    /**
     * Pairs {@code featureValues} with the regression and classification targets. A positive that no stage has updated
     * yet is always labeled a face.
     */
    TrainingExample toTrainingExample(float[] featureValues) {
        if (groundTruth == null || !positive) {
            return new TrainingExample(
                    featureValues, new float[0], isOffFace() ? Optional.of(false) : Optional.empty());
        }
        boolean onFace = Double.isNaN(estimate.logOdds())
                || groundTruth.computeNormalizedError(estimate.shape()) < MAX_POSITIVE_ERROR;
        if (!onFace && isOffFace()) {
            return TrainingExample.ofLabel(featureValues, false);
        }
        return new TrainingExample(
                featureValues,
                estimate.shape().computeOffsetsTo(groundTruth.points()),
                onFace ? Optional.of(true) : Optional.empty());
    }
}
