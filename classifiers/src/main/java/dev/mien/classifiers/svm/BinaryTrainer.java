package dev.mien.classifiers.svm;

import java.util.Map;
import java.util.stream.IntStream;

/** Trains a binary linear classifier on the calling thread. Implementations must be immutable. */
public interface BinaryTrainer {
    /**
     * Fits all examples. The result must be deterministic for a given problem and seed.
     *
     * @param problem the training examples
     * @param seed the solver's random seed
     * @return a hyperplane whose score is positive for the positive class
     */
    Hyperplane fit(BinaryProblem problem, long seed);

    /**
     * Fits all examples, and additionally fits one hyperplane per fold with that fold held out.
     *
     * @param problem the training examples
     * @param seed the solver's random seed
     * @return the full fit and the per-fold fits
     */
    default CrossFit crossFit(BinaryProblem problem, long seed) {
        return new CrossFit(
                fit(problem, seed),
                IntStream.range(0, BinaryProblem.FOLD_COUNT)
                        .mapToObj(fold -> fit(problem.without(fold), seed))
                        .toList());
    }

    /**
     * {@return the method's name and every hyperparameter that affects its result} The entries are recorded in a
     * model's provenance and are part of checkpoint keys.
     */
    Map<String, String> parameters();
}
