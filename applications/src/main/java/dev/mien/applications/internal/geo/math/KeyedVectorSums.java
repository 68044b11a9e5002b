package dev.mien.applications.internal.geo.math;

import dev.mien.core.batch.Batch;
import dev.mien.core.internal.math.MeanAccumulator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/**
 * A weighted vector sum for each key. Partial sums from any threads or machines can be merged. Not thread-safe.
 *
 * @param <K> the grouping key, such as a cell or a region name
 */
public final class KeyedVectorSums<K extends Comparable<K>> {
    /** Constant, so that floating-point rounding does not depend on the thread count. */
    private static final int CHUNK_SIZE = 16_384;

    private final int dimension;
    private final Map<K, MeanAccumulator> sums = new HashMap<>();

    /** Creates empty sums for vectors of the given {@code dimension}. */
    public KeyedVectorSums(int dimension) {
        this.dimension = dimension;
    }

    /** Accumulates chunks of {@code items} in parallel, and merges the partial sums in input order. */
    public static <T, K extends Comparable<K>> KeyedVectorSums<K> accumulate(
            String task, List<T> items, int dimension, Batch batch, BiConsumer<T, KeyedVectorSums<K>> accumulator) {
        KeyedVectorSums<K> result = new KeyedVectorSums<>(dimension);
        batch.run(
                task,
                splitIntoChunks(items),
                chunk -> {
                    KeyedVectorSums<K> partialSums = new KeyedVectorSums<>(dimension);
                    chunk.forEach(item -> accumulator.accept(item, partialSums));
                    return partialSums;
                },
                outcome -> result.merge(outcome.value()));
        return result;
    }

    /** Splits {@code items} into consecutive views, each large enough for a separate task. */
    public static <T> List<List<T>> splitIntoChunks(List<T> items) {
        return IntStream.iterate(0, i -> i < items.size(), i -> i + CHUNK_SIZE)
                .mapToObj(start -> items.subList(start, Math.min(items.size(), start + CHUNK_SIZE)))
                .toList();
    }

    /** Returns the mutable sum of {@code key}, creating it if absent. */
    public MeanAccumulator getOrCreate(K key) {
        return sums.computeIfAbsent(key, unused -> new MeanAccumulator(dimension));
    }

    /** Adds the sums of {@code other}, and returns this instance. */
    public KeyedVectorSums<K> merge(KeyedVectorSums<K> other) {
        other.sums.forEach((key, sum) -> getOrCreate(key).merge(sum));
        return this;
    }

    /** Returns the sums whose total weight is at least {@code minWeight}. They are not copied. */
    public SortedMap<K, MeanAccumulator> filterByMinWeight(double minWeight) {
        SortedMap<K, MeanAccumulator> retained = new TreeMap<>(sums);
        retained.values().removeIf(sum -> sum.totalWeight() < minWeight);
        return retained;
    }

    /** Returns the sum over all keys, added in key order. */
    public MeanAccumulator computeTotal() {
        return filterByMinWeight(0).values().stream().reduce(new MeanAccumulator(dimension), MeanAccumulator::merge);
    }
}
