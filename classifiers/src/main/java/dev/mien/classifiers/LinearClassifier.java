package dev.mien.classifiers;

/** A classifier whose logits are linear in the features, which allows feature attribution of a prediction. */
public interface LinearClassifier extends Classifier {
    /**
     * {@return the weight of each feature in a label's logit, minus the mean weight over all labels}
     *
     * @param label one of {@link #labels()}
     * @throws IllegalArgumentException if {@code label} is unknown
     */
    float[] weights(String label);
}
