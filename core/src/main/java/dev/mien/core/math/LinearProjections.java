package dev.mien.core.math;

import dev.mien.core.internal.math.MeanAccumulator;

/** Projects mean-centered rows onto a set of directions, for {@link Pca} and {@link Lda}. */
final class LinearProjections {
    private LinearProjections() {}

    static float[] project(float[][] directions, float[] mean, float[] row) {
        float[] centered = MeanAccumulator.subtract(row, mean, new float[mean.length]);
        float[] coordinates = new float[directions.length];
        for (int k = 0; k < directions.length; k++) {
            coordinates[k] = Kernels.get().dot(centered, 0, directions[k], 0, centered.length);
        }
        return coordinates;
    }

    static LinearMap toLinearMap(float[][] directions, float[] mean) {
        float[][] weights = new float[mean.length][directions.length];
        for (int i = 0; i < mean.length; i++) {
            for (int k = 0; k < directions.length; k++) {
                weights[i][k] = directions[k][i];
            }
        }
        return LinearMap.wrap(weights, project(directions, mean, new float[mean.length]));
    }
}
