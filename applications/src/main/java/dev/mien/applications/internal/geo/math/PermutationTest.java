package dev.mien.applications.internal.geo.math;

import dev.mien.applications.geo.chance.Chance;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.Seeds;
import dev.mien.core.math.Kernels;
import dev.mien.core.math.SparseVector;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Monte Carlo permutation tests, and false discovery rate control. */
public final class PermutationTest {
    /** The permutation count whose smallest attainable p-value is 0.001. */
    public static final int DEFAULT_PERMUTATION_COUNT = 999;

    private static final int EARLY_STOP_EXCEEDANCE_COUNT = 20;
    private static final double TIE_TOLERANCE = 1e-9;

    private PermutationTest() {}

    /**
     * Estimates the p-value of a statistic. Sampling stops once 20 permutations reach the observed value, which keeps
     * the p-value valid (Besag and Clifford, 1991). A NaN statistic counts as reaching it.
     *
     * @param statistic computes a non-negative value, larger for a stronger pattern, from a permutation of the sample
     *     indices; the identity permutation gives the observed value
     */
    public static Chance testStatistic(
            int sampleSize, int maxPermutationCount, long seed, ToDoubleFunction<int[]> statistic) {
        int[] permutation = IntStream.range(0, sampleSize).toArray();
        double observed = statistic.applyAsDouble(permutation) * (1 - TIE_TOLERANCE);
        Random random = new Random(seed);
        int exceedanceCount = 0;
        for (int permutationCount = 1; permutationCount <= maxPermutationCount; permutationCount++) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException("A permutation test was interrupted");
            }
            Seeds.shuffle(permutation, sampleSize, random);
            boolean isBelowObserved = statistic.applyAsDouble(permutation) < observed;
            if (!isBelowObserved && ++exceedanceCount == EARLY_STOP_EXCEEDANCE_COUNT) {
                return new Chance((double) exceedanceCount / permutationCount, sampleSize);
            }
        }
        return new Chance((exceedanceCount + 1.0) / (maxPermutationCount + 1), sampleSize);
    }

    /** Tests whether vectors of equal dimension differ between groups, by the between-group sum of squares. */
    public static Chance testBetweenGroups(List<?> groups, List<float[]> rows, long seed) {
        Preconditions.checkArgument(
                groups.size() == rows.size(),
                "groups.size() is %d; expected rows.size() = %d",
                groups.size(),
                rows.size());
        Map<Object, Integer> indexByGroup = new HashMap<>();
        int[] groupIndices = groups.stream()
                .mapToInt(group -> indexByGroup.computeIfAbsent(group, unused -> indexByGroup.size()))
                .toArray();
        int[] groupSizes = new int[indexByGroup.size()];
        Arrays.stream(groupIndices).forEach(group -> groupSizes[group]++);
        List<SparseVector> values = rows.stream().map(SparseVector::of).toList();
        float[][] sums = new float[groupSizes.length][rows.isEmpty() ? 0 : rows.get(0).length];
        return testStatistic(groupIndices.length, DEFAULT_PERMUTATION_COUNT, seed, permutation -> {
            Arrays.stream(sums).forEach(sum -> Arrays.fill(sum, 0));
            for (int i = 0; i < permutation.length; i++) {
                values.get(i).addTo(sums[groupIndices[permutation[i]]], 1);
            }
            float[] squaredNorms = Kernels.get().computeSquaredNorms(sums);
            return IntStream.range(0, groupSizes.length)
                    .mapToDouble(group -> (double) squaredNorms[group] / groupSizes[group])
                    .sum();
        });
    }

    /**
     * Returns the largest significant p-value at {@code falseDiscoveryRate} (Benjamini and Hochberg, 1995), or 0 if no
     * test is significant.
     */
    public static double computeFdrThreshold(List<Chance> tests, double falseDiscoveryRate) {
        double[] sortedPValues = tests.stream().mapToDouble(Chance::p).sorted().toArray();
        return IntStream.range(0, sortedPValues.length)
                .filter(i -> sortedPValues[i] <= falseDiscoveryRate * (i + 1) / sortedPValues.length)
                .mapToDouble(i -> sortedPValues[i])
                .max()
                .orElse(0);
    }
}
