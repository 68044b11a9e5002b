package dev.mien.core.internal.math;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Marginal probabilities of the pairs in a bipartite matching, under the Gibbs distribution in which a matching
 * has probability proportional to {@code exp(sum of its scores)}.
 */
public final class MatchingMarginals {
    private static final int MAX_EXACT_SIZE = 10;
    private static final double MAX_SCORE = 50;
    private static final int MAX_ITERATIONS = 100;
    private static final double CONVERGENCE_TOLERANCE = 1e-4;

    private MatchingMarginals() {}

    /**
     * Computes the probability that each row is matched to each column. The result is exact for at most 10 rows or
     * 10 columns, and otherwise approximated by loopy belief propagation (Williams and Lau, 2014).
     *
     * @param scores a rectangular matrix, as for {@link HungarianAlgorithm#findMaxWeightMatching}
     */
    public static double[][] computeMarginals(double[][] scores) {
        if (scores.length == 0 || scores[0].length == 0) {
            return new double[scores.length][0];
        }
        if (scores[0].length > scores.length) {
            return transpose(computeMarginals(transpose(scores)));
        }
        double[][] weights = Arrays.stream(scores)
                .map(row -> Arrays.stream(row)
                        .map(score -> Math.exp(Math.min(score, MAX_SCORE)))
                        .toArray())
                .toArray(double[][]::new);
        return scores[0].length <= MAX_EXACT_SIZE ? computeExact(weights) : runBeliefPropagation(weights);
    }

    /** Runs the forward-backward algorithm over the rows; the state is the bit set of matched columns. */
    private static double[][] computeExact(double[][] weights) {
        int columnCount = weights[0].length;
        double[][] backward = new double[weights.length + 1][1 << columnCount];
        Arrays.fill(backward[weights.length], 1);
        for (int row = weights.length - 1; row >= 0; row--) {
            for (int usedColumns = 0; usedColumns < 1 << columnCount; usedColumns++) {
                backward[row][usedColumns] = backward[row + 1][usedColumns];
                for (int column = 0; column < columnCount; column++) {
                    backward[row][usedColumns] += (usedColumns >> column & 1) == 0
                            ? weights[row][column] * backward[row + 1][usedColumns | 1 << column]
                            : 0;
                }
            }
        }
        double[][] marginals = new double[weights.length][columnCount];
        double[] forward = new double[1 << columnCount];
        forward[0] = 1 / backward[0][0];
        for (int row = 0; row < weights.length; row++) {
            double[] next = forward.clone();
            for (int usedColumns = 0; usedColumns < forward.length; usedColumns++) {
                for (int column = 0; column < columnCount; column++) {
                    double pathWeight =
                            (usedColumns >> column & 1) == 0 ? forward[usedColumns] * weights[row][column] : 0;
                    next[usedColumns | 1 << column] += pathWeight;
                    marginals[row][column] += pathWeight * backward[row + 1][usedColumns | 1 << column];
                }
            }
            forward = next;
        }
        return marginals;
    }

    private static double[][] runBeliefPropagation(double[][] weights) {
        int columnCount = weights[0].length;
        double[][] rowMessages = new double[weights.length][columnCount];
        double[][] marginals = new double[weights.length][columnCount];
        double[] columnSums = new double[columnCount];
        double[] weightedMessages = new double[columnCount];
        double maxChange = 1;
        for (int iteration = 0; iteration < MAX_ITERATIONS && maxChange > CONVERGENCE_TOLERANCE; iteration++) {
            maxChange = 0;
            for (int row = 0; row < weights.length; row++) {
                double total = 1;
                for (int column = 0; column < columnCount; column++) {
                    columnSums[column] = Math.max(0, columnSums[column] - rowMessages[row][column]);
                    weightedMessages[column] = weights[row][column] / (1 + columnSums[column]);
                    total += weightedMessages[column];
                }
                for (int column = 0; column < columnCount; column++) {
                    rowMessages[row][column] = weights[row][column] / Math.max(1, total - weightedMessages[column]);
                    columnSums[column] += rowMessages[row][column];
                    maxChange =
                            Math.max(maxChange, Math.abs(weightedMessages[column] / total - marginals[row][column]));
                    marginals[row][column] = weightedMessages[column] / total;
                }
            }
        }
        return marginals;
    }

    private static double[][] transpose(double[][] rows) {
        return IntStream.range(0, rows[0].length)
                .mapToObj(column ->
                        Arrays.stream(rows).mapToDouble(row -> row[column]).toArray())
                .toArray(double[][]::new);
    }
}
