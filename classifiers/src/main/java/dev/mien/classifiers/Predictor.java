package dev.mien.classifiers;

import dev.mien.core.FeatureSpace;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.store.Provenance;

/**
 * A model trained on feature vectors, such as a {@link Classifier} or a {@link Regressor}. Implementations are
 * immutable and thread-safe.
 */
public interface Predictor {
    /** {@return the feature space of the training data} */
    FeatureSpace space();

    /** {@return the hyperparameters, class counts and data terms recorded in training} */
    Provenance provenance();

    /**
     * Checks that this model is compatible with a pipeline.
     *
     * @param pipelineSpace the feature space that the pipeline produces
     * @throws IllegalArgumentException if {@code pipelineSpace} differs from {@link #space()}
     */
    default void requireSpace(FeatureSpace pipelineSpace) {
        Preconditions.checkArgument(
                pipelineSpace.equals(space()),
                "The model was trained on features from another pipeline: expected feature space %s, got %s",
                space(),
                pipelineSpace);
    }
}
