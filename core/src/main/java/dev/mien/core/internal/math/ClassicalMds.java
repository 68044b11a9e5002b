package dev.mien.core.internal.math;

import dev.mien.core.internal.Preconditions;
import dev.mien.core.math.Kernels;
import java.util.List;
import java.util.stream.IntStream;

/** Classical multidimensional scaling (Torgerson, 1952). */
public final class ClassicalMds {
    private ClassicalMds() {}

    /**
     * Embeds a symmetric distance matrix in Euclidean space by double centering and eigendecomposition.
     *
     * @return one point of length {@code dimensions} per row
     */
    public static float[][] computeEmbedding(float[][] distances, int dimensions) {
        int pointCount = distances.length;
        Preconditions.checkInRange("dimensions", dimensions, 1, pointCount);
        float[] rowSums = Kernels.get().computeSquaredNorms(distances);
        double total =
                IntStream.range(0, pointCount).mapToDouble(row -> rowSums[row]).sum();
        float[][] gram = new float[pointCount][pointCount];
        for (int a = 0; a < pointCount; a++) {
            for (int b = 0; b < pointCount; b++) {
                gram[a][b] = (float) ((rowSums[a] + rowSums[b] - total / pointCount) / pointCount
                                - distances[a][b] * distances[a][b])
                        / 2;
            }
        }
        List<Lapack.EigenPair> eigenpairs = Lapack.computeEigenpairs(gram);
        float[][] points = new float[pointCount][dimensions];
        for (int axis = 0; axis < dimensions; axis++) {
            for (int row = 0; row < pointCount; row++) {
                points[row][axis] =
                        (float) Math.sqrt(Math.max(0, eigenpairs.get(axis).value()))
                                * eigenpairs.get(axis).vector()[row];
            }
        }
        return points;
    }
}
