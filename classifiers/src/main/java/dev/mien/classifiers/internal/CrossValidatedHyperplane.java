package dev.mien.classifiers.internal;

import dev.mien.classifiers.svm.BinaryProblem;
import dev.mien.classifiers.svm.BinaryTrainer;
import dev.mien.classifiers.svm.CrossFit;
import dev.mien.classifiers.svm.Hyperplane;
import java.util.Arrays;
import java.util.List;

/** A hyperplane fitted to all examples of a problem, with each example's out-of-fold score. */
public final class CrossValidatedHyperplane {
    private final Hyperplane hyperplane;
    private final double[] heldOutScores;

    private CrossValidatedHyperplane(Hyperplane hyperplane, double[] heldOutScores) {
        this.hyperplane = hyperplane;
        this.heldOutScores = heldOutScores;
    }

    /** Cross-fits the problem and normalizes the weights to unit norm, so that scores are signed distances. */
    public static CrossValidatedHyperplane fitNormalized(BinaryProblem problem, BinaryTrainer method, long seed) {
        return of(problem, method.crossFit(problem, seed).normalize());
    }

    /** Cross-fits the problem without normalization, so that an SVM's margin is at scores of +1 and -1. */
    public static CrossValidatedHyperplane fitUnnormalized(BinaryProblem problem, BinaryTrainer method, long seed) {
        return of(problem, method.crossFit(problem, seed));
    }

    private static CrossValidatedHyperplane of(BinaryProblem problem, CrossFit fit) {
        return new CrossValidatedHyperplane(
                fit.fullFit(),
                problem.examples().stream()
                        .mapToDouble(fit::computeHeldOutScore)
                        .toArray());
    }

    /** Returns the out-of-fold {@code scores[example][classifier]} of classifiers fitted to the same examples. */
    public static float[][] stackHeldOutScores(List<CrossValidatedHyperplane> classifiers) {
        float[][] rows = new float[classifiers.get(0).heldOutScores.length][classifiers.size()];
        for (int example = 0; example < rows.length; example++) {
            for (int k = 0; k < classifiers.size(); k++) {
                rows[example][k] = (float) classifiers.get(k).heldOutScores[example];
            }
        }
        return rows;
    }

    /** Returns the hyperplane fitted to all examples. */
    public Hyperplane hyperplane() {
        return hyperplane;
    }

    /** Returns a copy of each example's out-of-fold score. */
    public double[] heldOutScores() {
        return heldOutScores.clone();
    }

    /** Returns the equivalent classifier with the positive and negative classes swapped. */
    public CrossValidatedHyperplane negate() {
        float[] weights = hyperplane.weights();
        for (int i = 0; i < weights.length; i++) {
            weights[i] = -weights[i];
        }
        return new CrossValidatedHyperplane(
                new Hyperplane(weights, -hyperplane.offset()),
                Arrays.stream(heldOutScores).map(score -> -score).toArray());
    }
}
