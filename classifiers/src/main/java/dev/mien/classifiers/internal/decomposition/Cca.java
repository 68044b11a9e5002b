package dev.mien.classifiers.internal.decomposition;

import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.math.Lapack;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Canonical correlation analysis (CCA; Hotelling, 1936): finds the linear combinations of two variable sets, x and y,
 * with maximum correlation. Directions of zero variance are discarded, so either set may be rank deficient.
 */
public final class Cca {
    /**
     * A pair of canonical variates. Both have unit variance and are uncorrelated with the variates of other pairs.
     *
     * @param correlation the canonical correlation, in [0.001, 1]
     * @param x the weights of the first variable set
     * @param y the weights of the second variable set
     * @param loadings the covariance of each x variable with the x variate, which is also its regression slope
     */
    @SuppressWarnings("ArrayRecordComponent") // The arrays are allocated for the caller and not retained.
    public record CanonicalPair(double correlation, double[] x, double[] y, double[] loadings) {}

    private static final double MIN_CORRELATION = 1e-3;

    private Cca() {}

    /**
     * Returns the canonical pairs with a correlation of at least 0.001, in descending order of correlation.
     *
     * @param joint the statistics of rows that concatenate x and y
     * @param xLength the number of variables in x
     */
    public static List<CanonicalPair> fit(CovarianceAccumulator joint, int xLength) {
        Preconditions.checkInRange("xLength", xLength, 1, joint.length() - 1);
        double[][] whitening = joint.computeWhitening(xLength, joint.length());
        double[][] crossCovariance = new double[whitening.length][xLength];
        for (int k = 0; k < crossCovariance.length; k++) {
            for (int i = 0; i < xLength; i++) {
                for (int j = xLength; j < joint.length(); j++) {
                    crossCovariance[k][i] += whitening[k][j - xLength] * joint.covariance(i, j);
                }
            }
        }
        return solvePairs(joint, xLength, crossCovariance, whitened -> combineRows(whitening, whitened));
    }

    /**
     * Computes {@link #fit} for the case where y is a one-hot group indicator. The indicator covariance is diagonal
     * apart from the sum-to-one constraint, so time and memory are linear in the number of groups.
     *
     * @param groupSizes the positive row count of each group
     * @param groupMeans the mean row of each group
     */
    public static List<CanonicalPair> fitToGroups(
            CovarianceAccumulator x, double[] groupSizes, List<float[]> groupMeans) {
        Preconditions.checkArgument(
                groupSizes.length == groupMeans.size(),
                "groupSizes.length is %d; expected groupMeans.size() = %d",
                groupSizes.length,
                groupMeans.size());
        double total = Arrays.stream(groupSizes).sum();
        double[] sqrtPriors = Arrays.stream(groupSizes)
                .map(size -> Math.sqrt(Preconditions.checkPositive("group size", size) / total))
                .toArray();
        double[][] crossCovariance = new double[groupSizes.length][x.length()];
        for (int group = 0; group < groupSizes.length; group++) {
            for (int i = 0; i < x.length(); i++) {
                crossCovariance[group][i] = sqrtPriors[group] * (groupMeans.get(group)[i] - x.mean(i));
            }
        }
        return solvePairs(
                x,
                x.length(),
                crossCovariance,
                whitened -> IntStream.range(0, whitened.length)
                        .mapToDouble(group -> whitened[group] / sqrtPriors[group])
                        .toArray());
    }

    /** Solves the eigenproblem. {@code crossCovariance} has one row of covariances with x per whitened y variable. */
    private static List<CanonicalPair> solvePairs(
            CovarianceAccumulator accumulator,
            int length,
            double[][] crossCovariance,
            UnaryOperator<double[]> unwhiten) {
        double[][] whitening = accumulator.computeWhitening(0, length);
        if (whitening.length == 0) {
            return List.of();
        }
        double[][] whitened = Arrays.stream(crossCovariance)
                .map(row -> multiply(whitening, row))
                .toArray(double[][]::new);
        float[][] explained = new float[whitening.length][whitening.length];
        for (int i = 0; i < explained.length; i++) {
            for (int j = 0; j < explained.length; j++) {
                double sum = 0;
                for (double[] row : whitened) {
                    sum += row[i] * row[j];
                }
                explained[i][j] = (float) sum;
            }
        }
        double[][] covariance = new double[length][length];
        for (int i = 0; i < length; i++) {
            int row = i;
            Arrays.setAll(covariance[row], j -> accumulator.covariance(row, j));
        }
        List<CanonicalPair> pairs = new ArrayList<>();
        for (Lapack.EigenPair eigen : Lapack.computeEigenpairs(explained)) {
            double correlation = Math.sqrt(Math.max(0, Math.min(1, eigen.value())));
            if (correlation >= MIN_CORRELATION && pairs.size() < crossCovariance.length) {
                double[] x = combineRows(
                        whitening,
                        IntStream.range(0, explained.length)
                                .mapToDouble(i -> eigen.vector()[i])
                                .toArray());
                double[] y = Arrays.stream(multiply(crossCovariance, x))
                        .map(value -> value / correlation)
                        .toArray();
                pairs.add(new CanonicalPair(correlation, x, unwhiten.apply(y), multiply(covariance, x)));
            }
        }
        return List.copyOf(pairs);
    }

    /** Returns the matrix-vector product. */
    private static double[] multiply(double[][] rows, double[] vector) {
        double[] products = new double[rows.length];
        for (int k = 0; k < rows.length; k++) {
            for (int i = 0; i < vector.length; i++) {
                products[k] += rows[k][i] * vector[i];
            }
        }
        return products;
    }

    /** Returns the weighted sum of {@code rows}. */
    private static double[] combineRows(double[][] rows, double[] weights) {
        return IntStream.range(0, rows[0].length)
                .mapToDouble(i -> IntStream.range(0, rows.length)
                        .mapToDouble(k -> weights[k] * rows[k][i])
                        .sum())
                .toArray();
    }
}
