package dev.mien.classifiers;

import dev.mien.core.FeatureVector;
import dev.mien.core.Ranking;
import java.util.List;

/** A trained model that ranks class labels by posterior probability for a feature vector. */
public interface Classifier extends Predictor {
    /** {@return the class labels that this classifier can predict} */
    List<String> labels();

    /**
     * Computes the posterior probability of every label.
     *
     * @param features a feature vector in {@link #space()}
     * @return all labels, in descending order of probability
     * @throws IllegalArgumentException if {@code features} is in a different feature space
     */
    Ranking rank(FeatureVector features);

    /** {@return the class prior that the probabilities assume} The default is {@link Prior#FREQUENCY}. */
    default Prior prior() {
        return Prior.FREQUENCY;
    }
}
