package dev.mien.classifiers.svm;

import static dev.mien.classifiers.svm.BinaryProblem.FOLD_COUNT;
import static dev.mien.core.math.Kernels.LANES;

import dev.mien.core.internal.Preconditions;
import dev.mien.core.store.Codec;
import dev.mien.core.store.Section;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The mean feature vectors used to center a {@link BinaryProblem}: the overall mean, and the mean without each fold.
 * Instances are immutable.
 *
 * <p>A cross-validation fit uses the mean without its held-out fold. Otherwise the held-out faces would leak into an
 * SVM without intercept through the mean, and a rare label would have spuriously perfect accuracy.
 */
public final class FoldMeans {
    /** The model file codec. */
    public static final Codec<FoldMeans> CODEC = Codec.of(
            "centre",
            FoldMeans.class,
            (means, out) -> out.rows("sums", means.sums).ints("counts", means.counts),
            FoldMeans::read);

    private final float[][] sums;
    private final int[] counts;

    /** The mean for each lane of {@link DualSolver}, interleaved like its weights. */
    private final float[] laneMeans;

    private FoldMeans(float[][] sums, int[] counts) {
        Preconditions.checkArgument(
                sums.length == FOLD_COUNT && counts.length == FOLD_COUNT,
                "sums.length is %d and counts.length is %d; expected foldCount = %d",
                sums.length,
                counts.length,
                FOLD_COUNT);
        for (float[] sum : sums) {
            Preconditions.checkArgument(
                    sum.length == sums[0].length,
                    "A row of sums has length %d; expected %d",
                    sum.length,
                    sums[0].length);
        }
        this.sums = sums;
        this.counts = counts;
        this.laneMeans = new float[length() * LANES];
        for (int lane = 0; lane <= FOLD_COUNT; lane++) {
            int count = exampleCount() - (lane == DualSolver.FULL_LANE ? 0 : counts[lane - 1]);
            for (int fold = 0; fold < FOLD_COUNT; fold++) {
                for (int i = 0; counts[fold] > 0 && lane != DualSolver.getFoldLane(fold) && i < length(); i++) {
                    laneMeans[i * LANES + lane] += sums[fold][i] / count;
                }
            }
        }
    }

    private static FoldMeans read(Section in) {
        Arrays.stream(in.rows("sums")).forEach(sum -> Preconditions.checkFinite("An element of sums", sum));
        Arrays.stream(in.ints("counts"))
                .forEach(count ->
                        Preconditions.checkInRange("An element of counts", count, 0, Integer.MAX_VALUE / FOLD_COUNT));
        return new FoldMeans(in.rows("sums"), in.ints("counts"));
    }

    /**
     * {@return zero means, which leave the examples uncentered}
     *
     * @param length the feature dimension
     */
    public static FoldMeans origin(int length) {
        return new FoldMeans(new float[FOLD_COUNT][length], new int[FOLD_COUNT]);
    }

    /**
     * {@return the unweighted means of examples, regardless of class}
     *
     * @param examples at least one example; they need not be those of the problem to be centered
     */
    public static FoldMeans of(List<BinaryProblem.Example> examples) {
        float[][] sums =
                new float[FOLD_COUNT][examples.get(0).features().space().length()];
        int[] counts = new int[FOLD_COUNT];
        for (BinaryProblem.Example example : examples) {
            example.features().values().addTo(sums[example.fold()], 1);
            counts[example.fold()]++;
        }
        return new FoldMeans(sums, counts);
    }

    /**
     * {@return the means of the union of both sets of examples}
     *
     * @param other the means of the other set
     * @throws IllegalArgumentException if the dimensions differ
     */
    public FoldMeans merge(FoldMeans other) {
        Preconditions.checkArgument(
                other.length() == length(), "other has length %d; expected %d", other.length(), length());
        float[][] mergedSums = new float[FOLD_COUNT][length()];
        for (int fold = 0; fold < FOLD_COUNT; fold++) {
            for (int i = 0; i < length(); i++) {
                mergedSums[fold][i] = sums[fold][i] + other.sums[fold][i];
            }
        }
        return new FoldMeans(
                mergedSums,
                IntStream.range(0, FOLD_COUNT)
                        .map(fold -> counts[fold] + other.counts[fold])
                        .toArray());
    }

    /** {@return the number of examples in the overall mean} */
    public int exampleCount() {
        return Arrays.stream(counts).sum();
    }

    /** {@return a copy of the mean over all folds} */
    public float[] overallMean() {
        float[] mean = new float[length()];
        for (int i = 0; i < mean.length; i++) {
            mean[i] = laneMeans[i * LANES + DualSolver.FULL_LANE];
        }
        return mean;
    }

    int length() {
        return sums[0].length;
    }

    FoldMeans withoutFold(int fold) {
        if (counts[fold] == 0) {
            return this;
        }
        int[] remainingCounts = counts.clone();
        remainingCounts[fold] = 0;
        return new FoldMeans(sums, remainingCounts);
    }

    /** Returns the interleaved means of the features in {@code [start, end)}. The caller must not modify the array. */
    float[] sliceLaneMeans(int start, int end) {
        return end - start == length() ? laneMeans : Arrays.copyOfRange(laneMeans, start * LANES, end * LANES);
    }
}
