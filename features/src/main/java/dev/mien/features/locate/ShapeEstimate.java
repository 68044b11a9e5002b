package dev.mien.features.locate;

/**
 * The cascade's current estimate for one candidate face.
 *
 * @param logOdds the exponential moving average of the stages' face log-odds; NaN before the first stage
 */
record ShapeEstimate(LandmarkShape shape, double logOdds) {
    /** Returns an initial estimate that no stage has scored. */
    static ShapeEstimate unscored(LandmarkShape shape) {
        return new ShapeEstimate(shape, Double.NaN);
    }

    ShapeEstimate update(LandmarkShape updatedShape, double stageLogOdds) {
        return new ShapeEstimate(updatedShape, Double.isNaN(logOdds) ? stageLogOdds : (logOdds + stageLogOdds) / 2);
    }
}
