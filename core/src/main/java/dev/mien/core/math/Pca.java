package dev.mien.core.math;

import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.math.Lapack;
import dev.mien.core.internal.math.MeanAccumulator;
import dev.mien.core.internal.math.NativeMatrix;
import dev.mien.core.internal.math.ScatterAccumulator;
import java.util.Arrays;
import java.util.List;
import java.util.stream.StreamSupport;

/**
 * Principal component analysis (PCA) of streamed rows. Instances are immutable.
 *
 * <p>Up to 2,048 dimensions the result is exact and takes two passes. Above that, randomized subspace iteration
 * (Halko, Martinsson and Tropp, 2011) takes five passes, with a fixed seed. {@link PcaSketch} distributes those
 * passes across machines.
 */
public final class Pca {
    private static final int MAX_EXACT_DIMENSION = 2048;

    private final float[] mean;
    private final float[][] components;
    private final double[] variances;

    private Pca(float[] mean, float[][] components, List<Lapack.EigenPair> pairs) {
        this.mean = mean;
        this.components = components;
        this.variances =
                pairs.stream().mapToDouble(pair -> Math.max(0, pair.value())).toArray();
    }

    /**
     * Fits the principal components.
     *
     * @param rows at least one row, all of equal length; they are iterated several times and must be identical each
     *     time
     * @param componentCount the number of components, from 1 to the row length
     * @return the fitted analysis
     * @throws IllegalArgumentException if an argument violates these constraints
     */
    public static Pca fit(Iterable<float[]> rows, int componentCount) {
        MeanAccumulator accumulator = new MeanAccumulator();
        rows.forEach(accumulator::add);
        Preconditions.checkArgument(accumulator.count() > 0, "rows must not be empty");
        float[] mean = accumulator.computeMean();
        Preconditions.checkInRange("componentCount", componentCount, 1, mean.length);
        if (mean.length > MAX_EXACT_DIMENSION) {
            return fitRandomized(rows, mean, componentCount);
        }
        boolean fewRows = componentCount <= accumulator.count() && accumulator.count() <= mean.length / 2;
        return fewRows
                ? fitInRowSpace(rows, mean, (int) accumulator.count(), componentCount)
                : fitExact(rows, mean, accumulator.count(), componentCount);
    }

    /** {@return a copy of the mean row} */
    public float[] mean() {
        return mean.clone();
    }

    /** {@return a copy of the components as orthonormal rows, by descending variance} */
    public float[][] components() {
        return Arrays.stream(components).map(float[]::clone).toArray(float[][]::new);
    }

    /** {@return the population variance of the training rows along each component} */
    public double[] variances() {
        return variances.clone();
    }

    /**
     * Projects a row onto the components.
     *
     * @param row a row of the training dimension
     * @return one coefficient per component
     * @throws IllegalArgumentException if the row length is wrong
     */
    public float[] project(float[] row) {
        return LinearProjections.project(components, mean, row);
    }

    /** {@return {@link #project} as an affine map} */
    public LinearMap projection() {
        return LinearProjections.toLinearMap(components, mean);
    }

    /** {@return the affine map from coefficients to the reconstructed row} */
    public LinearMap reconstruction() {
        return LinearMap.wrap(components, mean);
    }

    /**
     * Computes the squared reconstruction error of a row.
     *
     * @param row a row of the training dimension
     * @return its squared distance from the principal subspace
     * @throws IllegalArgumentException if the row length is wrong
     */
    public float squaredResidual(float[] row) {
        float[] centered = MeanAccumulator.subtract(row, mean, new float[mean.length]);
        float[] norms = Kernels.get().computeSquaredNorms(new float[][] {centered, project(row)});
        return Math.max(0, norms[0] - norms[1]);
    }

    @Override
    public String toString() {
        return "Pca[" + mean.length + " -> " + components.length + "]";
    }

    private static Pca fitExact(Iterable<float[]> rows, float[] mean, long rowCount, int componentCount) {
        ScatterAccumulator scatter = new ScatterAccumulator(mean.length);
        CenteredRowBuffer blocks = new CenteredRowBuffer(mean.length, scatter::add);
        rows.forEach(row -> blocks.add(row, mean));
        blocks.flush();
        List<Lapack.EigenPair> pairs =
                Lapack.computeEigenpairs(scatter.computeCovariance(rowCount)).subList(0, componentCount);
        return new Pca(mean, Lapack.toEigenvectorRows(pairs), pairs);
    }

    /** Solves the eigenproblem in the row space, which is cheaper when there are few rows. */
    private static Pca fitInRowSpace(Iterable<float[]> rows, float[] mean, int rowCount, int componentCount) {
        float[][] centered = StreamSupport.stream(rows.spliterator(), false)
                .map(row -> MeanAccumulator.subtract(row, mean, new float[mean.length]))
                .toArray(float[][]::new);
        NativeMatrix basis = NativeMatrix.of(centered);
        Lapack.orthonormalizeRows(basis);
        ScatterAccumulator scatter = new ScatterAccumulator(rowCount);
        scatter.add(NativeMatrix.of(centered).times(basis.transposed()));
        return fitInSubspace(basis, scatter.computeCovariance(rowCount), mean, componentCount);
    }

    /** Computes the components in a subspace from its orthonormal basis and the covariance in that basis. */
    static Pca fitInSubspace(NativeMatrix basis, float[][] covariance, float[] mean, int componentCount) {
        List<Lapack.EigenPair> pairs = Lapack.computeEigenpairs(covariance).subList(0, componentCount);
        return new Pca(
                mean,
                NativeMatrix.of(Lapack.toEigenvectorRows(pairs)).times(basis).toRows(),
                pairs);
    }

    private static Pca fitRandomized(Iterable<float[]> rows, float[] mean, int componentCount) {
        PcaSketch sketch = PcaSketch.start(mean, componentCount);
        rows.forEach(sketch::add);
        while (!sketch.isLastPass()) {
            sketch = sketch.nextPass();
            rows.forEach(sketch::add);
        }
        return sketch.finish();
    }
}
