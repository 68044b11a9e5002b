package dev.mien.core.internal.math;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;

/**
 * A comparator network that moves the smallest keys to the front in sorted order, for a block of queries at
 * once.
 */
final class SelectionNetwork {
    private final int[][] comparators;

    /**
     * Builds Batcher's merge-exchange network (Knuth, Algorithm 5.2.2M) and prunes the comparators that do not
     * affect the first {@code selectedCount} outputs.
     */
    SelectionNetwork(int keyCount, int selectedCount) {
        Deque<int[]> reversed = new ArrayDeque<>();
        int top = Integer.highestOneBit(keyCount - 1);
        for (int p = top; p > 0; p /= 2) {
            for (int q = top, r = 0, d = p; d > 0; d = q - p, q /= 2, r = p) {
                for (int i = 0; i + d < keyCount; i++) {
                    if ((i & p) == r) {
                        reversed.push(new int[] {i, i + d});
                    }
                }
            }
        }
        BitSet liveWires = new BitSet();
        liveWires.set(0, selectedCount);
        Deque<int[]> retained = new ArrayDeque<>();
        for (int[] pair : reversed) {
            if (liveWires.get(pair[0]) || liveWires.get(pair[1])) {
                liveWires.set(pair[0]);
                liveWires.set(pair[1]);
                retained.push(pair);
            }
        }
        this.comparators = retained.toArray(int[][]::new);
    }

    /** Permutes {@code keys[rank][query]} along the first index, independently for each query. */
    void apply(int[][] keys) {
        for (int[] pair : comparators) {
            SearchKernels.get().compareExchange(keys[pair[0]], keys[pair[1]]);
        }
    }
}
