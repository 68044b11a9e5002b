package dev.mien.core.internal.math;

import dev.mien.core.math.Kernels;

/** Scales vectors to unit L2 norm, so that all channels have equal weight in a linear model. */
public final class L2Normalizer {
    private L2Normalizer() {}

    /** Normalizes {@code values} and returns the same array. A zero vector is unchanged. */
    public static float[] normalizeInPlace(float[] values) {
        return normalizeInPlace(values, 0, values.length);
    }

    /** Normalizes the range [{@code from}, {@code from + length}) and returns the same array. */
    public static float[] normalizeInPlace(float[] values, int from, int length) {
        float squaredNorm = Kernels.get().dot(values, from, values, from, length);
        if (squaredNorm > 0) {
            float factor = (float) (1 / Math.sqrt(squaredNorm));
            for (int i = from; i < from + length; i++) {
                values[i] *= factor;
            }
        }
        return values;
    }
}
