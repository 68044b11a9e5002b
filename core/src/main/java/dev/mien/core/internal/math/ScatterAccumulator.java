package dev.mien.core.internal.math;

import static org.bytedeco.openblas.global.openblas_nolapack.CblasRowMajor;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasUpper;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_ssyrk;

/** Accumulates the scatter matrix {@code X^T X} of blocks of rows. Computing one triangle halves the cost. */
public final class ScatterAccumulator {
    private final int dimension;
    private final NativeMatrix upperTriangle;

    /** Creates an accumulator for rows of length {@code dimension}. */
    public ScatterAccumulator(int dimension) {
        this.dimension = dimension;
        this.upperTriangle = new NativeMatrix(dimension, dimension);
    }

    /** Adds the outer product of each row with itself. */
    public void add(NativeMatrix rows) {
        BlasCallLimiter.runWithPermit(() -> cblas_ssyrk(
                CblasRowMajor,
                CblasUpper,
                CblasTrans,
                dimension,
                rows.rowCount(),
                1,
                rows.buffer(),
                dimension,
                1,
                upperTriangle.buffer(),
                dimension));
    }

    /** Returns the full symmetric scatter matrix divided by {@code divisor}. */
    public float[][] computeCovariance(long divisor) {
        float[][] matrix = upperTriangle.toRows();
        for (int i = 0; i < dimension; i++) {
            for (int j = i; j < dimension; j++) {
                matrix[i][j] /= divisor;
                matrix[j][i] = matrix[i][j];
            }
        }
        return matrix;
    }
}
