package dev.mien.classifiers;

import dev.mien.core.Estimate;
import dev.mien.core.FeatureVector;

/** A trained model that estimates a continuous target, such as age, from a feature vector. */
public interface Regressor extends Predictor {
    /**
     * Predicts the target.
     *
     * @param features a feature vector in {@link #space()}
     * @return the point estimate and its predictive distribution
     * @throws IllegalArgumentException if {@code features} is in a different feature space
     */
    Estimate estimate(FeatureVector features);
}
