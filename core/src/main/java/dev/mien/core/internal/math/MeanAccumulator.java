package dev.mien.core.internal.math;

import dev.mien.core.math.SparseVector;
import java.io.Serializable;
import java.util.List;

/**
 * Accumulates the weighted mean of rows of equal length in double precision. Not thread-safe.
 *
 * <p>The static methods compute means of in-memory collections in single precision. The variants round differently and
 * are not interchangeable: trained models depend on the exact results.
 */
public final class MeanAccumulator implements Serializable {
    private static final long serialVersionUID = 1;

    private double[] sums;
    private double totalWeight;
    private boolean dimensionKnown;

    /** Creates an empty accumulator that takes its dimension from the first row. */
    public MeanAccumulator() {
        this.sums = new double[0];
    }

    /** Creates an empty accumulator for rows of length {@code dimension}. */
    public MeanAccumulator(int dimension) {
        this.sums = new double[dimension];
        this.dimensionKnown = true;
    }

    /** Restores an accumulator from its {@link #totalWeight()} and {@link #sums()}. */
    public static MeanAccumulator of(double totalWeight, double[] sums) {
        MeanAccumulator accumulator = new MeanAccumulator(sums.length);
        System.arraycopy(sums, 0, accumulator.sums, 0, sums.length);
        accumulator.totalWeight = totalWeight;
        return accumulator;
    }

    /** Computes the mean of a non-empty list of vectors in single precision. */
    public static float[] computeSparseMean(List<SparseVector> vectors) {
        return computeMeanOfGroupMeans(List.of(vectors));
    }

    /** Computes the unweighted mean of the means of non-empty groups in single precision. */
    public static float[] computeMeanOfGroupMeans(List<List<SparseVector>> groups) {
        float[] mean = new float[groups.get(0).get(0).length()];
        for (List<SparseVector> group : groups) {
            for (SparseVector vector : group) {
                vector.addTo(mean, 1f / group.size() / groups.size());
            }
        }
        return mean;
    }

    /**
     * Sums {@code row / divisor} over a non-empty list of rows in single precision. A divisor above the row count
     * shrinks the mean toward zero.
     */
    public static float[] computeDenseMean(List<float[]> rows, int divisor) {
        float[] mean = new float[rows.get(0).length];
        for (float[] row : rows) {
            for (int i = 0; i < mean.length; i++) {
                mean[i] += row[i] / divisor;
            }
        }
        return mean;
    }

    /** Writes {@code row - mean} to {@code target} and returns {@code target}. */
    public static float[] subtract(float[] row, float[] mean, float[] target) {
        checkLength(row.length, mean.length);
        for (int i = 0; i < mean.length; i++) {
            target[i] = row[i] - mean[i];
        }
        return target;
    }

    /** Adds a row with weight 1. */
    public void add(float[] row) {
        add(1, row);
    }

    /** Adds a weighted row. The array is neither modified nor retained. */
    public void add(double weight, float[] row) {
        ensureDimension(row.length);
        for (int i = 0; i < sums.length; i++) {
            sums[i] += weight * row[i];
        }
        totalWeight += weight;
    }

    /** Adds a weighted row that is 1 at {@code index} and 0 elsewhere. The dimension must be known. */
    public void addOneHot(double weight, int index) {
        sums[index] += weight;
        totalWeight += weight;
    }

    /** Adds the rows of {@code other}, which must have the same dimension, and returns this accumulator. */
    public MeanAccumulator merge(MeanAccumulator other) {
        ensureDimension(other.sums.length);
        for (int i = 0; i < sums.length; i++) {
            sums[i] += other.sums[i];
        }
        totalWeight += other.totalWeight;
        return this;
    }

    /** Returns the sum of the row weights. */
    public double totalWeight() {
        return totalWeight;
    }

    /** Returns the total weight as an integer, which is the row count if every weight is 1. */
    public long count() {
        return Math.round(totalWeight);
    }

    /** Returns one element of the weighted sum. */
    public double sum(int index) {
        return sums[index];
    }

    /** Returns a copy of the weighted sum. */
    public double[] sums() {
        return sums.clone();
    }

    /** Computes one element of the weighted mean, which is NaN if no row was added. */
    public double computeMean(int index) {
        return sums[index] / totalWeight;
    }

    /** Computes the weighted mean, which is an empty array while the dimension is unknown. */
    public float[] computeMean() {
        float[] mean = new float[sums.length];
        for (int i = 0; i < mean.length; i++) {
            mean[i] = (float) computeMean(i);
        }
        return mean;
    }

    private void ensureDimension(int rowLength) {
        if (!dimensionKnown) {
            sums = new double[rowLength];
            dimensionKnown = true;
        }
        checkLength(rowLength, sums.length);
    }

    private static void checkLength(int rowLength, int expectedLength) {
        if (rowLength != expectedLength) {
            throw new IllegalArgumentException("row has " + rowLength + " values; expected " + expectedLength);
        }
    }
}
