package dev.mien.core.math;

/**
 * Performance-critical inner loops. They use the Vector API if the JVM is started with {@code --add-modules
 * jdk.incubator.vector}, and scalar Java and OpenBLAS otherwise. The implementations differ only in rounding
 * and in near ties between visual words, so a model accepts features from either.
 */
public abstract class Kernels {
    /** The number of interleaved weight vectors in {@link #dotLanes} and {@link #addLanes}. */
    public static final int LANES = 8;

    Kernels() {}

    /** {@return the fastest implementation that this JVM supports} */
    public static Kernels get() {
        return KernelSelector.KERNELS;
    }

    /** {@return whether this implementation uses the Vector API} */
    public abstract boolean usesVectorApi();

    /** {@return a human-readable description of the implementation in use and the reason for selecting it} */
    public final String description() {
        return KernelSelector.describe();
    }

    /**
     * Computes the dot product of two array ranges.
     *
     * @param a the first array
     * @param aFrom the start index in {@code a}
     * @param b the second array
     * @param bFrom the start index in {@code b}
     * @param length the number of elements
     * @return the dot product, accumulated in single precision
     */
    public abstract float dot(float[] a, int aFrom, float[] b, int bFrom, int length);

    /**
     * Replaces each element {@code x} of an array range with {@code min(x * factor, maxValue)}.
     *
     * @param values the array to update
     * @param from the start index
     * @param length the number of elements
     * @param factor the scale factor
     * @param maxValue the upper bound, or positive infinity for none
     */
    public abstract void scaleAndCap(float[] values, int from, int length, float factor, float maxValue);

    /**
     * Computes the dot products of a sparse vector with {@link #LANES} interleaved weight vectors.
     *
     * @param vector the sparse vector
     * @param weights the weight vectors; element {@code i} of lane {@code l} is {@code weights[i * LANES + l]}
     * @param products receives one dot product per lane
     */
    public abstract void dotLanes(SparseVector vector, float[] weights, float[] products);

    /**
     * Adds a multiple of a sparse vector to each of {@link #LANES} interleaved weight vectors.
     *
     * @param vector the sparse vector
     * @param factors one multiplier per lane
     * @param weights the weight vectors to update, in the layout of {@link #dotLanes}
     */
    public abstract void addLanes(SparseVector vector, float[] factors, float[] weights);

    /** Adds {@code factors[k] * rows[rowIndices[k]]} to {@code sum} for {@code k} in [0, 4). */
    abstract void addFourRows(float[] sum, float[][] rows, int[] rowIndices, float[] factors);

    /**
     * Computes the squared L2 norm of each row.
     *
     * @param rows the rows, of any lengths
     * @return one squared norm per row
     */
    public final float[] computeSquaredNorms(float[][] rows) {
        float[] norms = new float[rows.length];
        for (int i = 0; i < rows.length; i++) {
            norms[i] = dot(rows[i], 0, rows[i], 0, rows[i].length);
        }
        return norms;
    }
}
