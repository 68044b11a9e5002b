package dev.mien.testing;

import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded random arrays. */
public final class RandomArrays {
    private RandomArrays() {}

    /** Generates standard normal values. */
    public static float[] generateGaussian(int length, Random random) {
        float[] values = new float[length];
        for (int i = 0; i < length; i++) {
            values[i] = (float) random.nextGaussian();
        }
        return values;
    }

    /** Generates standard normal values, each replaced with zero with probability 2/3. */
    public static float[] generateSparse(int length, Random random) {
        float[] values = generateGaussian(length, random);
        for (int i = 0; i < length; i++) {
            values[i] = random.nextInt(3) == 0 ? values[i] : 0;
        }
        return values;
    }

    /** Generates rows of standard normal values. */
    public static float[][] generateRows(int rowCount, int length, Random random) {
        return Stream.generate(() -> generateGaussian(length, random))
                .limit(rowCount)
                .toArray(float[][]::new);
    }

    /** Computes a reference dot product in double precision. */
    public static double dot(float[] a, float[] b) {
        return IntStream.range(0, a.length)
                .mapToDouble(i -> (double) a[i] * b[i])
                .sum();
    }
}
