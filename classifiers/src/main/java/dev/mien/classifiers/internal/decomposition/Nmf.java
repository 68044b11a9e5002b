package dev.mien.classifiers.internal.decomposition;

import dev.mien.core.internal.Preconditions;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Non-negative matrix factorization (NMF; Lee and Seung, 1999) with a squared error loss, solved by hierarchical
 * alternating least squares (HALS; Cichocki and Phan, 2009).
 */
public final class Nmf {
    private static final int MAX_ITERATIONS = 500;
    private static final double CONVERGENCE_TOLERANCE = 1e-5;
    /** A positive lower bound on all factor entries, so that an unused component can become active again. */
    private static final double MIN_VALUE = 1e-12;

    private final double[][] components;
    /** The weights, indexed by component, then by row. */
    private final double[][] weights;

    private Nmf(double[][] components, double[][] weights) {
        this.components = components;
        this.weights = weights;
    }

    /** Factorizes a matrix of finite, non-negative values with at least one positive entry. */
    public static Nmf fit(double[][] rows, int componentCount, long seed) {
        Preconditions.checkInRange("componentCount", componentCount, 1, rows.length);
        int length = rows[0].length;
        Preconditions.checkArgument(
                Arrays.stream(rows)
                        .allMatch(row -> row.length == length
                                && Arrays.stream(row).allMatch(value -> value >= 0 && Double.isFinite(value))),
                "rows has a ragged row or an invalid value; expected %d finite, non-negative values per row",
                length);
        double maxValue = Preconditions.checkPositive(
                "maximum of rows",
                Arrays.stream(rows).flatMapToDouble(Arrays::stream).max().orElse(0));
        double[][] scaled = new double[rows.length][length];
        double[][] columns = new double[length][rows.length];
        for (int row = 0; row < rows.length; row++) {
            for (int i = 0; i < length; i++) {
                scaled[row][i] = rows[row][i] / maxValue;
                columns[i][row] = scaled[row][i];
            }
        }
        Random random = new Random(seed);
        double[][] components = Stream.generate(() -> random.doubles(length).toArray())
                .limit(componentCount)
                .toArray(double[][]::new);
        double[][] weights = Stream.generate(() ->
                        random.doubles(rows.length, 0, 1.0 / componentCount).toArray())
                .limit(componentCount)
                .toArray(double[][]::new);
        double change = 1;
        for (int iteration = 0; iteration < MAX_ITERATIONS && change > CONVERGENCE_TOLERANCE; iteration++) {
            change = Math.max(updateFactor(components, weights, columns), updateFactor(weights, components, scaled));
        }
        for (int k = 0; k < componentCount; k++) {
            double sum = Arrays.stream(components[k]).sum();
            components[k] =
                    Arrays.stream(components[k]).map(value -> value / sum).toArray();
            weights[k] = Arrays.stream(weights[k])
                    .map(value -> value * sum * maxValue)
                    .toArray();
        }
        return new Nmf(components, weights);
    }

    /** Runs one HALS sweep over the rows of {@code factor} and returns the relative L1 change. */
    private static double updateFactor(double[][] factor, double[][] fixed, double[][] data) {
        double totalChange = 0;
        double totalValue = 0;
        for (int k = 0; k < factor.length; k++) {
            double[] fixedRow = fixed[k];
            double[] gramRow = Arrays.stream(fixed)
                    .mapToDouble(other -> dot(fixedRow, other))
                    .toArray();
            for (int i = 0; i < data.length; i++) {
                double residual = dot(data[i], fixedRow);
                for (int other = 0; other < factor.length; other++) {
                    residual -= gramRow[other] * factor[other][i];
                }
                double next = Math.max(MIN_VALUE, factor[k][i] + residual / gramRow[k]);
                totalChange += Math.abs(next - factor[k][i]);
                totalValue += next;
                factor[k][i] = next;
            }
        }
        return totalChange / totalValue;
    }

    private static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }

    /** Returns the rank of the factorization. */
    public int componentCount() {
        return components.length;
    }

    /** Returns a copy of one component, which has the length of an input row and sums to 1. */
    public double[] component(int componentIndex) {
        return components[componentIndex].clone();
    }

    /** Returns the weight of a component in the reconstruction of {@code row}. */
    public double weight(int row, int componentIndex) {
        return weights[componentIndex][row];
    }

    /** Returns the index of the component with the largest weight in {@code row}. */
    public int findDominantComponent(int row) {
        return IntStream.range(0, componentCount()).reduce(0, (a, b) -> weights[b][row] > weights[a][row] ? b : a);
    }
}
