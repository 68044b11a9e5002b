package dev.mien.classifiers.internal.decomposition;

import dev.mien.core.batch.Batch;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.Seeds;
import dev.mien.core.internal.math.KMeans;
import dev.mien.core.internal.math.KnnSearch;
import dev.mien.core.internal.math.Lapack;
import dev.mien.core.math.Kernels;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Normalized cuts (Shi and Malik, 2000): partitions a graph to minimize the sum of {@code cut / volume} over the parts.
 *
 * <p>Unlike that paper, it uses the multilevel scheme of Dhillon, Guan and Kulis (2007): it partitions a coarsened
 * graph of a few hundred nodes spectrally, then refines the cut at each finer level. Time and memory are linear in the
 * number of edges.
 */
public final class NormalizedCuts {
    private static final int MAX_COARSE_NODE_COUNT = 500;
    private static final int COARSE_NODES_PER_PART = 20;
    private static final int MAX_PART_COUNT = 100;
    private static final int RESTART_COUNT = 12;
    private static final int MAX_SEGMENTS_PER_PART = 4;
    private static final int K_MEANS_ITERATIONS = 50;

    private NormalizedCuts() {}

    /** Returns each node's part index in {@code [0, partCount)}, for up to 100 parts. It is deterministic per seed. */
    public static int[] partition(WeightedGraph graph, int partCount, long seed) {
        Preconditions.checkInRange("partCount", partCount, 1, Math.min(MAX_PART_COUNT, graph.nodeCount()));
        if (graph.nodeCount() <= Math.max(MAX_COARSE_NODE_COUNT, COARSE_NODES_PER_PART * partCount)) {
            return partitionSpectrally(graph, partCount, seed);
        }
        int[] groupIndices = coarsen(graph, partCount, new Random(seed));
        int groupCount = Arrays.stream(groupIndices).max().orElseThrow() + 1;
        int[] coarse = partition(graph.contract(groupIndices, groupCount), partCount, seed);
        return new GraphPartition(
                        graph,
                        Arrays.stream(groupIndices).map(group -> coarse[group]).toArray(),
                        partCount)
                .refine()
                .assignments();
    }

    /** Returns the normalized cut objective: the sum over all parts of outgoing edge weight divided by volume. */
    public static double computeCost(WeightedGraph graph, int[] assignments) {
        Preconditions.checkArgument(
                assignments.length == graph.nodeCount(),
                "assignments.length is %d; expected nodeCount = %d",
                assignments.length,
                graph.nodeCount());
        return new GraphPartition(
                        graph, assignments, Arrays.stream(assignments).max().orElseThrow() + 1)
                .computeCost();
    }

    /**
     * Returns the best of several spectral clusterings. The leading eigenvectors can vary smoothly along an elongated
     * part and miss a boundary, so some restarts oversegment the graph and then merge segments.
     */
    private static int[] partitionSpectrally(WeightedGraph graph, int partCount, long seed) {
        float[][] negativeLaplacian = new float[graph.nodeCount()][graph.nodeCount()];
        for (int node = 0; node < graph.nodeCount(); node++) {
            for (int edge = graph.edgeOffsets[node]; edge < graph.edgeOffsets[node + 1]; edge++) {
                int other = graph.neighbors[edge];
                negativeLaplacian[node][other] =
                        (float) (graph.weights[edge] / Math.sqrt(graph.volumes[node] * graph.volumes[other]));
            }
            negativeLaplacian[node][node] = (float) (graph.selfLoopWeights[node] / graph.volumes[node] - 1);
        }
        List<Lapack.EigenPair> eigenpairs = Lapack.computeEigenpairs(negativeLaplacian);
        return IntStream.range(0, RESTART_COUNT)
                .mapToObj(restart -> {
                    int segmentCount = Math.min(graph.nodeCount(), partCount * (1 + restart % MAX_SEGMENTS_PER_PART));
                    int[] segmentIndices = clusterEmbedding(
                            eigenpairs.subList(0, segmentCount), Seeds.derive(seed, "start " + restart));
                    return new GraphPartition(graph, segmentIndices, segmentCount)
                            .refine()
                            .mergeTo(partCount)
                            .refine();
                })
                .min(Comparator.comparingInt(GraphPartition::countEmptyParts)
                        .thenComparingDouble(GraphPartition::computeCost))
                .orElseThrow()
                .assignments();
    }

    /** Runs k-means on the L2-normalized rows of the eigenvector matrix (Ng, Jordan and Weiss, 2001). */
    private static int[] clusterEmbedding(List<Lapack.EigenPair> eigenpairs, long seed) {
        int partCount = eigenpairs.size();
        float[][] rows = new float[eigenpairs.get(0).vector().length][partCount];
        for (int node = 0; node < rows.length; node++) {
            for (int k = 0; k < partCount; k++) {
                rows[node][k] = eigenpairs.get(k).vector()[node];
            }
            float norm = (float) Math.sqrt(Kernels.get().dot(rows[node], 0, rows[node], 0, partCount));
            Kernels.get().scaleAndCap(rows[node], 0, partCount, norm > 1e-12 ? 1 / norm : 0, Float.POSITIVE_INFINITY);
        }
        return assignToCentroids(
                rows, KMeans.computeCentroids(rows, partCount, K_MEANS_ITERATIONS, seed, Batch.serial()));
    }

    private static int[] assignToCentroids(float[][] rows, float[][] centroids) {
        KnnSearch search = KnnSearch.exact(centroids, 1);
        int[] nearest = new int[rows.length];
        IntStream.range(0, rows.length)
                .forEach(node ->
                        search.search(rows[node], 1, (query, indices, distances) -> nearest[node] = indices[0]));
        return nearest;
    }

    /**
     * Groups each node, in random order, with its neighbor of highest normalized edge weight. Isolated nodes are paired
     * with each other, so the node count is approximately halved or reduced further.
     */
    private static int[] coarsen(WeightedGraph graph, int minGroupCount, Random random) {
        int[] order = IntStream.range(0, graph.nodeCount()).toArray();
        Seeds.shuffle(order, order.length, random);
        int[] groupIndices = new int[graph.nodeCount()];
        Arrays.fill(groupIndices, -1);
        int groupCount = 0;
        // Seed minGroupCount separate groups; otherwise a few hub nodes could leave fewer groups than parts.
        for (; groupCount < minGroupCount; groupCount++) {
            groupIndices[order[groupCount]] = groupCount;
        }
        int unpairedNode = -1;
        for (int node : order) {
            if (groupIndices[node] < 0) {
                int partner = findStrongestNeighbor(graph, node);
                if (partner < 0) {
                    partner = unpairedNode < 0 ? node : unpairedNode;
                    unpairedNode = unpairedNode < 0 ? node : -1;
                }
                groupIndices[partner] = groupIndices[partner] < 0 ? groupCount++ : groupIndices[partner];
                groupIndices[node] = groupIndices[partner];
            }
        }
        return groupIndices;
    }

    private static int findStrongestNeighbor(WeightedGraph graph, int node) {
        int best = -1;
        double maxAffinity = 0;
        for (int edge = graph.edgeOffsets[node]; edge < graph.edgeOffsets[node + 1]; edge++) {
            int other = graph.neighbors[edge];
            double affinity = graph.weights[edge] * (1 / graph.volumes[node] + 1 / graph.volumes[other]);
            if (affinity > maxAffinity) {
                maxAffinity = affinity;
                best = other;
            }
        }
        return best;
    }
}
