package dev.mien.classifiers.internal.decomposition;

import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.math.Lapack;
import dev.mien.core.internal.math.NativeMatrix;
import java.util.List;
import java.util.stream.IntStream;

/** Accumulates the mean and covariance of a stream of equal-length rows. It is not thread-safe. */
public final class CovarianceAccumulator {
    private static final int BLOCK_SIZE = 256;

    private final int length;
    private final NativeMatrix block;
    private final NativeMatrix product;
    private final float[] shifted;
    private final double[] sums;
    private final double[][] products;
    /** The first row, which is subtracted from every row to avoid cancellation when the mean is large. */
    private float[] origin = {};

    private long rowCount;
    private int bufferedRowCount;

    /** Creates an empty accumulator for rows of {@code length} variables. */
    public CovarianceAccumulator(int length) {
        this.length = length;
        this.block = new NativeMatrix(BLOCK_SIZE, length);
        this.product = new NativeMatrix(length, length);
        this.shifted = new float[length];
        this.sums = new double[length];
        this.products = new double[length][length];
    }

    /** Creates an accumulator of {@code rows}, which must not be empty. */
    public static CovarianceAccumulator of(List<float[]> rows) {
        Preconditions.checkArgument(!rows.isEmpty(), "rows is empty; expected at least one row");
        CovarianceAccumulator accumulator = new CovarianceAccumulator(rows.get(0).length);
        rows.forEach(accumulator::add);
        return accumulator;
    }

    /** Adds {@code row}, which is neither modified nor retained. */
    public void add(float[] row) {
        Preconditions.checkArgument(row.length == length, "row.length is %d; expected %d", row.length, length);
        if (rowCount++ == 0) {
            origin = row.clone();
        }
        for (int i = 0; i < length; i++) {
            shifted[i] = row[i] - origin[i];
            sums[i] += shifted[i];
        }
        block.setRow(bufferedRowCount++, shifted);
        if (bufferedRowCount == BLOCK_SIZE) {
            flush();
        }
    }

    private void flush() {
        if (bufferedRowCount > 0) {
            NativeMatrix rows = block.firstRows(bufferedRowCount);
            product.setProduct(1, rows.transposed(), rows);
            for (int i = 0; i < length; i++) {
                product.getRow(i, shifted);
                for (int j = 0; j < length; j++) {
                    products[i][j] += shifted[j];
                }
            }
            bufferedRowCount = 0;
        }
    }

    /** Returns the number of variables in a row. */
    public int length() {
        return length;
    }

    /** Returns the mean of the variable at {@code index}. */
    public double mean(int index) {
        Preconditions.checkArgument(rowCount > 0, "rowCount is 0; expected at least one row to compute a mean");
        return origin[index] + sums[index] / rowCount;
    }

    /** Returns the population covariance of two variables, normalized by {@code n} instead of {@code n - 1}. */
    public double covariance(int first, int second) {
        Preconditions.checkArgument(rowCount > 0, "rowCount is 0; expected at least one row to compute a covariance");
        flush();
        return (products[first][second] - sums[first] * sums[second] / rowCount) / rowCount;
    }

    /**
     * Returns the whitening matrix that maps the centered variables in {@code [start, end)} to uncorrelated variables
     * of unit variance. Its row count is the numerical rank of their covariance.
     */
    double[][] computeWhitening(int start, int end) {
        int size = end - start;
        double[] scales = IntStream.range(start, end)
                .mapToDouble(i -> covariance(i, i))
                .map(variance -> variance > 0 ? 1 / Math.sqrt(variance) : 0)
                .toArray();
        float[][] correlations = new float[size][size];
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < size; j++) {
                correlations[i][j] = (float) (covariance(start + i, start + j) * scales[i] * scales[j]);
            }
        }
        return Lapack.computeEigenpairs(correlations).stream()
                .filter(pair -> pair.value() > 1e-4)
                .map(pair -> IntStream.range(0, size)
                        .mapToDouble(i -> pair.vector()[i] * scales[i] / Math.sqrt(pair.value()))
                        .toArray())
                .toArray(double[][]::new);
    }

    /** Returns whitened copies of {@code rows}, with zero mean and identity covariance, without constant directions. */
    public static List<float[]> whiten(List<float[]> rows) {
        CovarianceAccumulator accumulator = of(rows);
        double[][] whitening = accumulator.computeWhitening(0, accumulator.length);
        double[] mean = IntStream.range(0, accumulator.length)
                .mapToDouble(accumulator::mean)
                .toArray();
        return rows.stream()
                .map(row -> {
                    float[] whitenedRow = new float[whitening.length];
                    for (int k = 0; k < whitenedRow.length; k++) {
                        double sum = 0;
                        for (int i = 0; i < row.length; i++) {
                            sum += whitening[k][i] * (row[i] - mean[i]);
                        }
                        whitenedRow[k] = (float) sum;
                    }
                    return whitenedRow;
                })
                .toList();
    }
}
