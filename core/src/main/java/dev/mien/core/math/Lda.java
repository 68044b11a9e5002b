package dev.mien.core.math;

import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.math.Lapack;
import dev.mien.core.internal.math.NativeMatrix;
import dev.mien.core.internal.math.ScatterAccumulator;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Fisher's linear discriminant analysis (LDA) of streamed rows. Instances are immutable.
 *
 * <p>The discriminant directions maximize the ratio of between-class to within-class variance. Projected rows
 * have zero mean and identity within-class covariance, so the nearest class mean is the maximum-likelihood
 * class. Memory use is quadratic in the dimension, so reduce high-dimensional rows with {@link Pca} first.
 *
 * <p>Empty classes are ignored, and a class with one row contributes only its mean. Within-class variances are
 * floored at 1e-6 times the mean total variance, so all results are finite, and a zero-variance direction that
 * separates the classes ranks first. With few rows, {@link #shrunk} usually generalizes better.
 */
public final class Lda {
    /**
     * A labeled training row.
     *
     * @param values the feature values, which are neither copied nor modified
     * @param label the class index in [0, {@code classCount})
     */
    @SuppressWarnings("ArrayRecordComponent") // Rows are streamed, so defensive copies are unnecessary.
    public record Row(float[] values, int label) {}

    private final ClassScatterStatistics statistics;
    private final float[][] directions;
    private final double[] separations;

    private Lda(ClassScatterStatistics statistics, double shrinkage) {
        this.statistics = statistics;
        float[] whiteningScales = statistics.computeWhiteningScales(shrinkage);
        float[][] means = scaleColumns(statistics.betweenClassFactors(), whiteningScales);
        // The solution lies in the span of the whitened means, so the eigenproblem has at most classCount dimensions.
        NativeMatrix basis = NativeMatrix.of(Arrays.copyOf(means, Math.min(means.length, whiteningScales.length)));
        Lapack.orthonormalizeRows(basis);
        ScatterAccumulator between = new ScatterAccumulator(basis.rowCount());
        between.add(NativeMatrix.of(means).times(basis.transposed()));
        List<Lapack.EigenPair> pairs = Lapack.computeEigenpairs(between.computeCovariance(1))
                .subList(0, Math.min(means.length - 1, whiteningScales.length));
        float[][] whitened =
                NativeMatrix.of(Lapack.toEigenvectorRows(pairs)).times(basis).toRows();
        this.directions = NativeMatrix.of(scaleColumns(whitened, whiteningScales))
                .times(statistics.eigenvectors())
                .toRows();
        this.separations =
                pairs.stream().mapToDouble(pair -> Math.max(0, pair.value())).toArray();
    }

    /**
     * Fits the discriminant directions without shrinkage.
     *
     * @param rows rows of at least two classes, each with the same number of finite values, at most 4,096; they are
     *     iterated twice and must be identical both times
     * @param classCount the exclusive upper bound of the labels, at least 2
     * @return the fitted analysis
     * @throws IllegalArgumentException if an argument violates these constraints
     */
    public static Lda fit(Iterable<Row> rows, int classCount) {
        return new Lda(new ClassScatterStatistics(rows, classCount), 0);
    }

    /**
     * Refits with the within-class covariance shrunk toward a multiple of the identity with the same trace
     * (regularized discriminant analysis; Friedman, 1989). The rows are not read again.
     *
     * @param shrinkage the weight of the identity, from 0 for standard LDA to 1 for Euclidean distances between the
     *     means; it replaces any previous shrinkage
     * @return the regularized analysis
     * @throws IllegalArgumentException if {@code shrinkage} is out of range
     */
    public Lda shrunk(double shrinkage) {
        return new Lda(statistics, Preconditions.checkInRange("shrinkage", shrinkage, 0, 1));
    }

    /** {@return the number of directions: the non-empty class count minus 1, and at most the input dimension} */
    public int dimensions() {
        return directions.length;
    }

    /**
     * {@return the directions as rows, by descending separation; in general neither orthogonal nor unit vectors}
     */
    public float[][] directions() {
        return Arrays.stream(directions).map(float[]::clone).toArray(float[][]::new);
    }

    /**
     * {@return for each direction, the ratio of the size-weighted between-class variance to the within-class
     * variance}
     */
    public double[] separations() {
        return separations.clone();
    }

    /**
     * Returns the size of a class.
     *
     * @param label the class index
     * @return the number of training rows with that label
     * @throws IllegalArgumentException if {@code label} is out of range
     */
    public long count(int label) {
        return statistics.classSize(label);
    }

    /**
     * Returns the centroid of a class in the discriminant space.
     *
     * @param label the class index
     * @return the projected class mean, or empty if the class has no rows
     * @throws IllegalArgumentException if {@code label} is out of range
     */
    public Optional<float[]> centre(int label) {
        return count(label) == 0 ? Optional.empty() : Optional.of(project(statistics.classMean(label)));
    }

    /**
     * Projects a row onto the discriminant directions.
     *
     * @param row a row of the training dimension
     * @return one coordinate per direction
     * @throws IllegalArgumentException if the row length is wrong
     */
    public float[] project(float[] row) {
        return LinearProjections.project(directions, statistics.mean(), row);
    }

    /** {@return {@link #project} as an affine map} */
    public LinearMap projection() {
        return LinearProjections.toLinearMap(directions, statistics.mean());
    }

    @Override
    public String toString() {
        return "Lda[" + statistics.mean().length + " -> " + dimensions() + "]";
    }

    private static float[][] scaleColumns(float[][] rows, float[] factors) {
        float[][] scaled = new float[rows.length][factors.length];
        for (int k = 0; k < rows.length; k++) {
            for (int i = 0; i < factors.length; i++) {
                scaled[k][i] = rows[k][i] * factors[i];
            }
        }
        return scaled;
    }
}
