package dev.mien.core.internal.math;

import dev.mien.core.internal.Preconditions;
import java.util.Arrays;

/** Maximum-weight bipartite matching in which rows and columns may remain unmatched. */
public final class HungarianAlgorithm {
    /** The column index of an unmatched row. */
    public static final int UNMATCHED = -1;

    private HungarianAlgorithm() {}

    /**
     * Finds the maximum-weight matching in cubic time, using the Kuhn-Munkres algorithm with shortest augmenting
     * paths. A pair with a non-positive weight is never matched.
     *
     * @param weights a rectangular matrix of finite values
     * @return the column of each row, or {@link #UNMATCHED}
     */
    public static int[] findMaxWeightMatching(double[][] weights) {
        int rowCount = weights.length;
        int columnCount = rowCount == 0 ? 0 : weights[0].length;
        double[][] costs = new double[rowCount][Math.max(rowCount, columnCount)];
        for (int row = 0; row < rowCount; row++) {
            Preconditions.checkArgument(
                    weights[row].length == columnCount
                            && Arrays.stream(weights[row]).allMatch(Double::isFinite),
                    "weights[%d] must have %d finite values",
                    row,
                    columnCount);
            for (int column = 0; column < columnCount; column++) {
                costs[row][column] = -Math.max(0, weights[row][column]);
            }
        }
        int[] rowByColumn = new int[Math.max(rowCount, columnCount)];
        Arrays.fill(rowByColumn, UNMATCHED);
        double[] rowPotentials = new double[rowCount];
        double[] columnPotentials = new double[rowByColumn.length];
        for (int row = 0; row < rowCount; row++) {
            augmentPath(row, costs, rowPotentials, columnPotentials, rowByColumn);
        }
        int[] columnByRow = new int[rowCount];
        Arrays.fill(columnByRow, UNMATCHED);
        for (int column = 0; column < columnCount; column++) {
            if (rowByColumn[column] != UNMATCHED && weights[rowByColumn[column]][column] > 0) {
                columnByRow[rowByColumn[column]] = column;
            }
        }
        return columnByRow;
    }

    /**
     * Augments along the shortest path from {@code startRow} to a free column, found by Dijkstra's algorithm. The
     * potentials keep the reduced costs non-negative.
     */
    private static void augmentPath(
            int startRow, double[][] costs, double[] rowPotentials, double[] columnPotentials, int[] rowByColumn) {
        double[] distances = new double[rowByColumn.length];
        Arrays.fill(distances, Double.POSITIVE_INFINITY);
        int[] predecessors = new int[rowByColumn.length];
        boolean[] visited = new boolean[rowByColumn.length];
        int lastColumn = UNMATCHED;
        double pathLength = 0;
        for (int row = startRow; row != UNMATCHED; row = rowByColumn[lastColumn]) {
            int nearest = UNMATCHED;
            for (int column = 0; column < rowByColumn.length; column++) {
                double candidateDistance =
                        pathLength + costs[row][column] - rowPotentials[row] - columnPotentials[column];
                if (!visited[column] && candidateDistance < distances[column]) {
                    distances[column] = candidateDistance;
                    predecessors[column] = lastColumn;
                }
                if (!visited[column] && (nearest == UNMATCHED || distances[column] < distances[nearest])) {
                    nearest = column;
                }
            }
            lastColumn = nearest;
            visited[lastColumn] = true;
            pathLength = distances[lastColumn];
        }
        rowPotentials[startRow] += pathLength;
        for (int column = 0; column < rowByColumn.length; column++) {
            if (visited[column] && column != lastColumn) {
                rowPotentials[rowByColumn[column]] += pathLength - distances[column];
                columnPotentials[column] -= pathLength - distances[column];
            }
        }
        for (int column = lastColumn; column != UNMATCHED; column = predecessors[column]) {
            rowByColumn[column] = predecessors[column] == UNMATCHED ? startRow : rowByColumn[predecessors[column]];
        }
    }
}
