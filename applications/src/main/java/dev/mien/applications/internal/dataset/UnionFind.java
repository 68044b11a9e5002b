package dev.mien.applications.internal.dataset;

import java.util.stream.IntStream;

/** A disjoint-set forest with path halving. The root of each set is its lowest index. */
public final class UnionFind {
    private final int[] parents;

    /** Creates {@code size} singleton sets. */
    public UnionFind(int size) {
        this.parents = IntStream.range(0, size).toArray();
    }

    /** Merges the sets that contain {@code a} and {@code b}. */
    public void union(int a, int b) {
        int rootA = findRoot(a);
        int rootB = findRoot(b);
        parents[Math.max(rootA, rootB)] = Math.min(rootA, rootB);
    }

    /** Returns the lowest index in the set that contains {@code index}. */
    public int findRoot(int index) {
        int current = index;
        while (parents[current] != current) {
            parents[current] = parents[parents[current]];
            current = parents[current];
        }
        return current;
    }
}
