package dev.mien.classifiers.internal;

import de.bwaldvogel.liblinear.Feature;
import de.bwaldvogel.liblinear.FeatureNode;
import de.bwaldvogel.liblinear.Linear;
import de.bwaldvogel.liblinear.Parameter;
import de.bwaldvogel.liblinear.Problem;
import dev.mien.core.math.SparseVector;
import java.util.Arrays;
import java.util.List;

/** The module's only entry point to LIBLINEAR. */
public final class Liblinear {
    private Liblinear() {}

    /** Fits a linear model to rows of equal length, and returns its weights followed by the intercept. */
    public static double[] fit(List<SparseVector> rows, double[] targets, Parameter parameter) {
        Problem problem = new Problem();
        problem.l = rows.size();
        problem.n = rows.get(0).length() + 1;
        problem.bias = 1;
        problem.y = targets;
        problem.x = rows.stream().map(Liblinear::toFeatureRow).toArray(Feature[][]::new);
        Linear.disableDebugOutput();
        return Linear.train(problem, parameter).getFeatureWeights();
    }

    /** Converts to LIBLINEAR's 1-based indices and appends the explicit bias feature that it requires. */
    private static Feature[] toFeatureRow(SparseVector values) {
        Feature[] row = new Feature[values.nonZeroCount() + 1];
        Arrays.setAll(
                row,
                n -> n < values.nonZeroCount()
                        ? new FeatureNode(values.index(n) + 1, values.value(n))
                        : new FeatureNode(values.length() + 1, 1));
        return row;
    }
}
