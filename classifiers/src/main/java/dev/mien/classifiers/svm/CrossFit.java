package dev.mien.classifiers.svm;

import java.util.List;

/**
 * A fitted hyperplane and its cross-validation fits.
 *
 * @param fullFit the hyperplane fitted to all examples
 * @param foldFits for each fold, the hyperplane fitted with that fold held out
 */
public record CrossFit(Hyperplane fullFit, List<Hyperplane> foldFits) {
    /** Copies {@code foldFits}. */
    public CrossFit {
        foldFits = List.copyOf(foldFits);
    }

    /** {@return a copy in which every hyperplane is {@linkplain Hyperplane#normalize() normalized}} */
    public CrossFit normalize() {
        return new CrossFit(
                fullFit.normalize(),
                foldFits.stream().map(Hyperplane::normalize).toList());
    }

    /**
     * {@return an example's out-of-fold score}
     *
     * @param example an example of the fitted problem
     */
    public double computeHeldOutScore(BinaryProblem.Example example) {
        return foldFits.get(example.fold()).score(example.features().values());
    }
}
