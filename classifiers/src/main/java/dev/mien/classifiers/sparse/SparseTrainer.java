package dev.mien.classifiers.sparse;

import dev.mien.classifiers.Trainer;

/**
 * A trainer that builds a gallery from labeled faces. It requires at least two labels and one face per label.
 *
 * @param <M> the type of the trained classifier
 */
@FunctionalInterface
public interface SparseTrainer<M extends SparseRepClassifier> extends Trainer<M> {
    @Override
    default int minPeoplePerLabel() {
        return 1;
    }

    /**
     * Enables {@linkplain SparseRepClassifier#rejectingStrangers(double, Batch) open-set rejection} on trained models.
     *
     * @param falseAcceptRate the target fraction of impostors that are not rejected as unknown, in (0, 1)
     * @return a trainer that fits the rejection threshold after training
     * @throws IllegalArgumentException if {@code falseAcceptRate} is out of range
     */
    default SparseTrainer<SparseRepClassifier> rejectingStrangers(double falseAcceptRate) {
        GalleryModel.checkFalseAcceptRate(falseAcceptRate);
        return (data, batch) -> train(data, batch).rejectingStrangers(falseAcceptRate, batch);
    }
}
