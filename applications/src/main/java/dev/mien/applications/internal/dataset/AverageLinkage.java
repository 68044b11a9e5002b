package dev.mien.applications.internal.dataset;

import dev.mien.core.math.Kernels;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * Agglomerative clustering with average linkage: two clusters merge only if the mean inner product between their
 * members reaches a threshold, so a chain of similar vectors does not join dissimilar ones. Each round merges every
 * cluster with its approximate nearest neighbor, as in Boruvka's algorithm.
 */
final class AverageLinkage {
    /** A round typically halves the number of active clusters. The limit bounds the time for other inputs. */
    private static final int MAX_ROUNDS = 32;

    /** The second pass retries the clusters whose neighbor the approximate search missed. */
    private static final int PASS_COUNT = 2;

    private final float[][] means;
    private final int[] sizes;
    private final double threshold;
    private final UnionFind clusters;

    private AverageLinkage(float[][] vectors, double threshold) {
        this.means = vectors;
        this.sizes = IntStream.range(0, vectors.length).map(unused -> 1).toArray();
        this.threshold = threshold;
        this.clusters = new UnionFind(vectors.length);
    }

    /**
     * Returns, for each vector, the lowest index in its cluster. The clusters are independent of the order.
     *
     * @param vectors vectors with a norm of at most 1; a zero vector remains a singleton
     * @param threshold the minimum mean inner product, in (0, 1]
     */
    static int[] findCanonicalIndices(float[][] vectors, double threshold) {
        int[] order = SimilarPairSearch.sortByContent(vectors);
        AverageLinkage linkage = new AverageLinkage(
                Arrays.stream(order).mapToObj(index -> vectors[index]).toArray(float[][]::new), threshold);
        for (int pass = 0; pass < PASS_COUNT; pass++) {
            int[] activeClusters = linkage.findRoots(IntStream.range(0, vectors.length));
            for (int round = 0; round < MAX_ROUNDS && activeClusters.length > 1; round++) {
                activeClusters = linkage.mergeNeighbors(activeClusters);
            }
        }
        UnionFind clusters = new UnionFind(vectors.length);
        for (int rank = 0; rank < order.length; rank++) {
            clusters.union(order[rank], order[linkage.clusters.findRoot(rank)]);
        }
        return IntStream.range(0, vectors.length).map(clusters::findRoot).toArray();
    }

    /** Runs one round, and returns the clusters that had a neighbor. Merging cannot create one for the others. */
    private int[] mergeNeighbors(int[] activeClusters) {
        int[] neighbors = new int[activeClusters.length];
        float[] similarities = new float[activeClusters.length];
        SimilarPairSearch.forEachCandidate(
                activeClusters.length, index -> means[activeClusters[index]], threshold, (first, second) -> {
                    float similarity = computeSimilarity(activeClusters[first], activeClusters[second]);
                    if (similarity > similarities[first]) {
                        similarities[first] = similarity;
                        neighbors[first] = activeClusters[second];
                    }
                    if (similarity > similarities[second]) {
                        similarities[second] = similarity;
                        neighbors[second] = activeClusters[first];
                    }
                });
        int[] mostSimilarFirst = IntStream.range(0, activeClusters.length)
                .filter(index -> similarities[index] >= threshold)
                .boxed()
                .sorted(Comparator.comparingDouble(index -> -similarities[index]))
                .mapToInt(index -> index)
                .toArray();
        for (int index : mostSimilarFirst) {
            mergeIfSimilar(clusters.findRoot(activeClusters[index]), clusters.findRoot(neighbors[index]));
        }
        return findRoots(Arrays.stream(mostSimilarFirst).map(index -> activeClusters[index]));
    }

    private void mergeIfSimilar(int first, int second) {
        if (first != second && computeSimilarity(first, second) >= threshold) {
            int size = sizes[first] + sizes[second];
            float[] mean = new float[means[first].length];
            for (int i = 0; i < mean.length; i++) {
                mean[i] = (sizes[first] * means[first][i] + sizes[second] * means[second][i]) / size;
            }
            clusters.union(first, second);
            means[clusters.findRoot(first)] = mean;
            sizes[clusters.findRoot(first)] = size;
        }
    }

    /** The inner product of two means equals the mean inner product between the members. */
    private float computeSimilarity(int first, int second) {
        return Kernels.get().dot(means[first], 0, means[second], 0, means[first].length);
    }

    private int[] findRoots(IntStream members) {
        return members.map(clusters::findRoot).distinct().sorted().toArray();
    }
}
