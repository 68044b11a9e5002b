package dev.mien.classifiers.sparse;

import java.util.Arrays;

/** Selects the k highest-scoring candidates in linear time. Ties are resolved in favor of the lower index. */
final class TopKSelector {
    private final int capacity;

    /** Inverted score bits in the high 32 bits and twice the index in the low 32: a lower key ranks higher. */
    private final long[] keys;

    private int size;
    private float threshold = Float.NEGATIVE_INFINITY;

    TopKSelector(int capacity) {
        this.capacity = capacity;
        this.keys = new long[2 * capacity];
    }

    /** Returns the score below which {@link #offer} discards a candidate. */
    float threshold() {
        return threshold;
    }

    void offer(int candidate, float score) {
        if (score < threshold) {
            return;
        }
        keys[size++] = (long) ~toSortableBits(Float.floatToRawIntBits(score)) << Integer.SIZE | 2L * candidate;
        if (size == keys.length) {
            trimToCapacity();
        }
    }

    /** Returns the indices of the selected candidates in ascending order. */
    int[] selectTop() {
        trimToCapacity();
        int[] candidates = new int[size];
        Arrays.setAll(candidates, i -> (int) keys[i] >>> 1);
        Arrays.sort(candidates);
        return candidates;
    }

    /** Maps float bits to an int with the same ordering as the float. The mapping is its own inverse. */
    private static int toSortableBits(int bits) {
        return bits ^ ((bits >> 31) & Integer.MAX_VALUE);
    }

    /** Retains the {@code capacity} lowest keys by quickselect. All keys are distinct. */
    private void trimToCapacity() {
        if (size <= capacity) {
            return;
        }
        int last = capacity - 1;
        for (int low = 0, high = size - 1; low < high; ) {
            int split = partition(low, high);
            low = split <= last ? split + 1 : low;
            high = split >= last ? split - 1 : high;
        }
        size = capacity;
        threshold = Float.intBitsToFloat(toSortableBits(~(int) (keys[last] >> Integer.SIZE)));
    }

    /** Partitions the inclusive range around its middle key without branching, and returns the pivot's index. */
    private int partition(int low, int high) {
        swap((low + high) >>> 1, high);
        long pivot = keys[high];
        int split = low;
        for (int i = low; i < high; i++) {
            // Keys are even, so halving them is exact and prevents the subtraction from overflowing.
            long isLess = ((keys[i] >> 1) - (pivot >> 1)) >>> 63;
            swap(i, split);
            split += (int) isLess;
        }
        swap(split, high);
        return split;
    }

    private void swap(int a, int b) {
        long temporary = keys[a];
        keys[a] = keys[b];
        keys[b] = temporary;
    }
}
