package dev.mien.core.internal.math;

import static org.bytedeco.openblas.global.openblas.LAPACKE_dsyevd;
import static org.bytedeco.openblas.global.openblas.LAPACKE_sgeqrf;
import static org.bytedeco.openblas.global.openblas.LAPACKE_sorgqr;
import static org.bytedeco.openblas.global.openblas.LAPACKE_sposv;
import static org.bytedeco.openblas.global.openblas.LAPACK_COL_MAJOR;
import static org.bytedeco.openblas.global.openblas.LAPACK_ROW_MAJOR;

import dev.mien.core.internal.Preconditions;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntSupplier;

/** LAPACK wrappers for symmetric eigenproblems, linear systems and QR decomposition. */
public final class Lapack {
    /** An eigenvalue and its unit eigenvector, whose entry of largest magnitude is positive. */
    @SuppressWarnings("ArrayRecordComponent") // The array is newly allocated and owned by the caller.
    public record EigenPair(double value, float[] vector) {}

    private Lapack() {}

    /** Computes the eigenpairs of a symmetric matrix in double precision, by descending eigenvalue. */
    public static List<EigenPair> computeEigenpairs(float[][] symmetric) {
        int n = symmetric.length;
        double[] vectors = new double[n * n];
        Arrays.setAll(vectors, i -> symmetric[i / n][i % n]);
        double[] values = new double[n];
        runChecked("dsyevd", () -> LAPACKE_dsyevd(LAPACK_COL_MAJOR, (byte) 'V', (byte) 'U', n, vectors, n, values));
        List<EigenPair> pairs = new ArrayList<>();
        for (int k = n - 1; k >= 0; k--) {
            double largestEntry =
                    Arrays.stream(vectors, k * n, (k + 1) * n).reduce(0, (a, b) -> Math.abs(b) > Math.abs(a) ? b : a);
            float[] vector = new float[n];
            for (int i = 0; i < n; i++) {
                vector[i] = (float) (vectors[k * n + i] * Math.signum(largestEntry));
            }
            pairs.add(new EigenPair(values[k], vector));
        }
        return pairs;
    }

    /** Returns the eigenvectors as rows. */
    public static float[][] toEigenvectorRows(List<EigenPair> pairs) {
        return pairs.stream().map(EigenPair::vector).toArray(float[][]::new);
    }

    /**
     * Solves {@code a x = b} by Cholesky decomposition of the symmetric positive definite {@code a}. Overwrites
     * {@code a} with its factor and {@code b} with {@code x}.
     */
    public static void solvePositiveDefinite(NativeMatrix a, NativeMatrix b) {
        int n = a.rowCount();
        Preconditions.checkArgument(
                a.columnCount() == n && b.rowCount() == n, "a (%s) must be square, with as many rows as b (%s)", a, b);
        runChecked(
                "sposv",
                () -> LAPACKE_sposv(
                        LAPACK_ROW_MAJOR, (byte) 'U', n, b.columnCount(), a.buffer(), n, b.buffer(), b.columnCount()));
    }

    /**
     * Replaces the rows with an orthonormal basis of their span, by QR. Requires {@code rowCount <= columnCount}.
     */
    public static void orthonormalizeRows(NativeMatrix matrix) {
        int rowCount = matrix.rowCount();
        int columnCount = matrix.columnCount();
        FloatBuffer reflectors = new NativeMatrix(1, rowCount).buffer();
        runChecked(
                "sgeqrf",
                () -> LAPACKE_sgeqrf(
                        LAPACK_COL_MAJOR, columnCount, rowCount, matrix.buffer(), columnCount, reflectors));
        runChecked(
                "sorgqr",
                () -> LAPACKE_sorgqr(
                        LAPACK_COL_MAJOR, columnCount, rowCount, rowCount, matrix.buffer(), columnCount, reflectors));
    }

    private static void runChecked(String routine, IntSupplier call) {
        BlasCallLimiter.runWithPermit(() -> {
            int status = call.getAsInt();
            if (status != 0) {
                throw new ArithmeticException(
                        routine + " failed with LAPACK status " + status + ": the matrix is singular or not finite");
            }
        });
    }
}
