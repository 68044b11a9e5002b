package dev.mien.core.math;

import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.math.Lapack;
import dev.mien.core.internal.math.MeanAccumulator;
import dev.mien.core.internal.math.NativeMatrix;
import dev.mien.core.internal.math.ScatterAccumulator;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The sufficient statistics of {@link Lda}: class sizes, class means and the within-class covariance. */
final class ClassScatterStatistics {
    private static final int MAX_DIMENSION = 4096;

    /** The eigenvalue floor, relative to the mean total variance. Smaller eigenvalues are rounding noise. */
    private static final double RELATIVE_VARIANCE_FLOOR = 1e-6;

    private final long[] classSizes;
    private final float[] mean;
    private final float[][] classMeans;
    private final NativeMatrix eigenvectors;
    private final double[] variances;
    private final float[][] betweenClassFactors;

    ClassScatterStatistics(Iterable<Lda.Row> rows, int classCount) {
        MeanAccumulator overallMean = new MeanAccumulator();
        List<MeanAccumulator> meansByClass = Stream.generate(MeanAccumulator::new)
                .limit(Preconditions.checkAtLeast("classCount", classCount, 2))
                .toList();
        for (Lda.Row row : rows) {
            overallMean.add(row.values());
            meansByClass
                    .get(Preconditions.checkInRange("Row.label", row.label(), 0, classCount - 1))
                    .add(row.values());
        }
        this.classSizes =
                meansByClass.stream().mapToLong(MeanAccumulator::count).toArray();
        int[] nonEmptyClasses = IntStream.range(0, classCount)
                .filter(label -> classSizes[label] > 0)
                .toArray();
        Preconditions.checkArgument(
                nonEmptyClasses.length > 1,
                "LDA requires rows of at least two classes; got %d",
                nonEmptyClasses.length);
        this.mean = overallMean.computeMean();
        Preconditions.checkArgument(
                mean.length > 0 && mean.length <= MAX_DIMENSION,
                "LDA requires rows of 1 to %d values; got %d. Reduce the dimension with PCA first",
                MAX_DIMENSION,
                mean.length);
        Preconditions.checkArgument(
                IntStream.range(0, mean.length).allMatch(i -> Float.isFinite(mean[i])),
                "LDA requires rows of finite values");
        this.classMeans =
                meansByClass.stream().map(MeanAccumulator::computeMean).toArray(float[][]::new);

        List<Lapack.EigenPair> eigenpairs = Lapack.computeEigenpairs(computeWithinClassScatter(rows)
                .computeCovariance(Math.max(1, overallMean.count() - nonEmptyClasses.length)));
        this.eigenvectors = NativeMatrix.of(Lapack.toEigenvectorRows(eigenpairs));
        this.variances = eigenpairs.stream()
                .mapToDouble(pair -> Math.max(0, pair.value()))
                .toArray();
        this.betweenClassFactors = NativeMatrix.of(Arrays.stream(nonEmptyClasses)
                        .mapToObj(label -> computeWeightedOffset(label, overallMean.count()))
                        .toArray(float[][]::new))
                .times(eigenvectors.transposed())
                .toRows();
    }

    private ScatterAccumulator computeWithinClassScatter(Iterable<Lda.Row> rows) {
        ScatterAccumulator scatter = new ScatterAccumulator(mean.length);
        CenteredRowBuffer blocks = new CenteredRowBuffer(mean.length, scatter::add);
        rows.forEach(row -> blocks.add(row.values(), classMeans[row.label()]));
        blocks.flush();
        return scatter;
    }

    private float[] computeWeightedOffset(int label, long rowCount) {
        float[] offset = MeanAccumulator.subtract(classMeans[label], mean, new float[mean.length]);
        float weight = (float) Math.sqrt((double) classSizes[label] / rowCount);
        Kernels.get().scaleAndCap(offset, 0, offset.length, weight, Float.POSITIVE_INFINITY);
        return offset;
    }

    long classSize(int label) {
        return classSizes[Preconditions.checkInRange("label", label, 0, classSizes.length - 1)];
    }

    float[] mean() {
        return mean;
    }

    float[] classMean(int label) {
        return classMeans[label];
    }

    /** Returns the eigenvectors of the within-class covariance, as rows. */
    NativeMatrix eigenvectors() {
        return eigenvectors;
    }

    /**
     * Returns one row per non-empty class, in the eigenvector basis. Their outer products sum to the between-class
     * covariance.
     */
    float[][] betweenClassFactors() {
        return betweenClassFactors;
    }

    /** Computes the inverse standard deviation along each eigenvector, after shrinkage and flooring. */
    float[] computeWhiteningScales(double shrinkage) {
        double meanWithinVariance = Arrays.stream(variances).average().orElseThrow();
        double meanTotalVariance = meanWithinVariance;
        for (float squaredNorm : Kernels.get().computeSquaredNorms(betweenClassFactors)) {
            meanTotalVariance += (double) squaredNorm / mean.length;
        }
        double floor = meanTotalVariance > 0 ? RELATIVE_VARIANCE_FLOOR * meanTotalVariance : 1;
        float[] scales = new float[variances.length];
        for (int i = 0; i < scales.length; i++) {
            scales[i] = (float)
                    (1 / Math.sqrt(Math.max(floor, (1 - shrinkage) * variances[i] + shrinkage * meanWithinVariance)));
        }
        return scales;
    }
}
