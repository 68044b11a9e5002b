package dev.mien.classifiers;

import dev.mien.core.batch.Batch;

/**
 * Trains a regressor on faces with {@linkplain Sample#number() numeric} labels. The result is deterministic and
 * independent of the thread count.
 *
 * @param <R> the type of the trained regressor
 */
@FunctionalInterface
public interface RegressionTrainer<R extends Regressor> {
    /**
     * Trains a regressor.
     *
     * @param data the training faces
     * @param batch supplies the executor and receives progress events
     * @return the trained regressor
     * @throws IllegalArgumentException if a label is not numeric, all labels are equal, or there are too few people
     */
    R train(LabelledFeatures data, Batch batch);

    /**
     * Trains a regressor on all available processors.
     *
     * @param data the training faces
     * @return the trained regressor
     * @throws IllegalArgumentException if a label is not numeric, all labels are equal, or there are too few people
     */
    default R train(LabelledFeatures data) {
        return train(data, Batch.onAllCores());
    }
}
