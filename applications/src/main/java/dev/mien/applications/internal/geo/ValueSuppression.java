package dev.mien.applications.internal.geo;

import dev.mien.core.internal.math.MeanAccumulator;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The small-count suppression rule for the values of a categorical attribute in one cell or region. */
public final class ValueSuppression {
    private ValueSuppression() {}

    /**
     * Returns the indices of the values whose counts may be published. At least {@code minCount} people have such a
     * value, and at least {@code minCount} do not. The total is public, so the suppressed counts must also sum to 0 or
     * to at least {@code minCount}; if necessary, the smallest remaining value is suppressed with them.
     *
     * @param counts the sum of the area's one-hot vectors
     */
    public static List<Integer> findPublishableIndices(MeanAccumulator counts, int minCount) {
        double total = counts.totalWeight();
        List<Integer> candidates = IntStream.range(0, counts.sums().length)
                .filter(index -> isSafeSplit(counts.sum(index), total, minCount))
                .boxed()
                .sorted(Comparator.comparingDouble(counts::sum))
                .toList();
        double suppressedCount =
                total - candidates.stream().mapToDouble(counts::sum).sum();
        return candidates.stream()
                .skip(suppressedCount > 0 && suppressedCount < minCount ? 1 : 0)
                .sorted()
                .toList();
    }

    /** Tests whether both {@code count} and its complement in {@code total} reach {@code minCount}. */
    public static boolean isSafeSplit(double count, double total, int minCount) {
        return Math.min(count, total - count) >= minCount;
    }
}
