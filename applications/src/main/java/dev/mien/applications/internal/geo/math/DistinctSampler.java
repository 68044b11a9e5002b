package dev.mien.applications.internal.geo.math;

import dev.mien.applications.geo.chance.Chance;
import dev.mien.core.internal.Seeds;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * Draws seeded random samples with at most one item per key, and runs permutation tests on them. With the photo id as
 * the key, the sampled faces are exchangeable.
 */
public record DistinctSampler(long seed) {
    /** A test on a random sample remains valid, and this size has the power to detect any pattern visible on a map. */
    private static final int MAX_TEST_SAMPLE_SIZE = 20_000;

    /** Returns up to {@code maxCount} items with distinct keys, in random order. */
    public <T> List<T> drawSample(List<T> items, ToLongFunction<T> keyFunction, int maxCount) {
        int[] order = IntStream.range(0, items.size()).toArray();
        Seeds.shuffle(order, order.length, new Random(Seeds.derive(seed, "sample")));
        Set<Long> keys = new HashSet<>();
        return Arrays.stream(order)
                .mapToObj(items::get)
                .filter(item -> keys.add(keyFunction.applyAsLong(item)))
                .limit(maxCount)
                .toList();
    }

    /** Tests whether the vectors that {@code vectorFunction} computes for a sample differ between groups. */
    public <T> Chance testGroupDifference(
            List<T> items,
            ToLongFunction<T> keyFunction,
            Function<T, ?> groupFunction,
            Function<List<T>, List<float[]>> vectorFunction) {
        List<T> sample = drawSample(items, keyFunction, MAX_TEST_SAMPLE_SIZE);
        return PermutationTest.testBetweenGroups(
                sample.stream().map(groupFunction).toList(),
                sample.isEmpty() ? List.of() : vectorFunction.apply(sample),
                Seeds.derive(seed, "shuffles"));
    }
}
