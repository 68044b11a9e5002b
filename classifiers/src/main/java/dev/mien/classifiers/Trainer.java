package dev.mien.classifiers;

import dev.mien.core.batch.Batch;

/**
 * Trains a classifier. The result is deterministic and independent of the thread count.
 *
 * @param <C> the type of the trained classifier
 */
@FunctionalInterface
public interface Trainer<C extends Classifier> {
    /**
     * Trains a classifier.
     *
     * @param data the training faces
     * @param batch supplies the executor and receives progress events
     * @return the trained classifier
     * @throws IllegalArgumentException if {@code data} has too few labels, or too few faces of a label
     */
    C train(LabelledFeatures data, Batch batch);

    /**
     * {@return the minimum number of people per label, by default 2} Cross-validation excludes a label with fewer
     * people from that fold's training set.
     */
    default int minPeoplePerLabel() {
        return 2;
    }

    /**
     * Trains a classifier on all available processors.
     *
     * @param data the training faces
     * @return the trained classifier
     * @throws IllegalArgumentException if {@code data} has too few labels, or too few faces of a label
     */
    default C train(LabelledFeatures data) {
        return train(data, Batch.onAllCores());
    }
}
