package dev.mien.classifiers.internal.decomposition;

import dev.mien.core.internal.Preconditions;
import java.util.Arrays;
import java.util.Objects;

/** An immutable undirected graph with positive edge weights, in compressed sparse row (CSR) format. */
public final class WeightedGraph {
    // The edges of a node occupy [edgeOffsets[node], edgeOffsets[node + 1]) of neighbors and weights.
    final int[] edgeOffsets;
    final int[] neighbors;
    final float[] weights;
    /** The weighted degree of each node, including its self-loop. */
    final double[] volumes;
    /** For each node, twice the total weight of the edges among the nodes that were contracted into it. */
    final double[] selfLoopWeights;

    private WeightedGraph(int[] edgeOffsets, int[] neighbors, float[] weights, double[] selfLoopWeights) {
        this.edgeOffsets = edgeOffsets;
        this.neighbors = neighbors;
        this.weights = weights;
        this.selfLoopWeights = selfLoopWeights;
        this.volumes = selfLoopWeights.clone();
        for (int node = 0; node < selfLoopWeights.length; node++) {
            for (int edge = edgeOffsets[node]; edge < edgeOffsets[node + 1]; edge++) {
                volumes[node] += weights[edge];
            }
        }
    }

    /** Creates a builder for a graph whose node indices are in {@code [0, nodeCount)}. */
    public static Builder builder(int nodeCount) {
        return new Builder(Preconditions.checkAtLeast("nodeCount", nodeCount, 1));
    }

    /** Returns the number of nodes. */
    public int nodeCount() {
        return volumes.length;
    }

    /** Contracts each group to one node. Corresponding partitions have the same cost in both graphs. */
    WeightedGraph contract(int[] groupIndices, int groupCount) {
        Builder coarse = new Builder(groupCount);
        Arrays.fill(coarse.selfLoopWeights, 0);
        for (int node = 0; node < nodeCount(); node++) {
            coarse.selfLoopWeights[groupIndices[node]] += selfLoopWeights[node];
            for (int edge = edgeOffsets[node]; edge < edgeOffsets[node + 1]; edge++) {
                if (neighbors[edge] > node) {
                    coarse.appendEdge(groupIndices[node], groupIndices[neighbors[edge]], weights[edge]);
                }
            }
        }
        return coarse.build();
    }

    /** Accumulates the edges of a graph. It is not thread-safe. */
    public static final class Builder {
        /** Prevents division by zero for isolated nodes. */
        private static final double MIN_VOLUME = 1e-30;

        private final double[] selfLoopWeights;
        private int[] endpoints = new int[32];
        private float[] weights = new float[16];
        private int edgeCount;

        private Builder(int nodeCount) {
            this.selfLoopWeights = new double[nodeCount];
            Arrays.fill(selfLoopWeights, MIN_VOLUME);
        }

        /** Adds an edge with a {@code weight} in [1e-20, 1e20]. The weights of parallel edges are summed. */
        public Builder addEdge(int first, int second, double weight) {
            appendEdge(
                    Objects.checkIndex(first, selfLoopWeights.length),
                    Objects.checkIndex(second, selfLoopWeights.length),
                    (float) Preconditions.checkInRange("weight", weight, 1e-20, 1e20));
            return this;
        }

        private void appendEdge(int first, int second, float weight) {
            if (first == second) {
                selfLoopWeights[first] += 2 * weight;
                return;
            }
            if (edgeCount == weights.length) {
                weights = Arrays.copyOf(weights, 2 * edgeCount);
                endpoints = Arrays.copyOf(endpoints, 4 * edgeCount);
            }
            endpoints[2 * edgeCount] = first;
            endpoints[2 * edgeCount + 1] = second;
            weights[edgeCount++] = weight;
        }

        /** Builds the graph, merging parallel edges. */
        public WeightedGraph build() {
            int[] bucketOffsets = new int[selfLoopWeights.length + 1];
            for (int endpoint = 0; endpoint < 2 * edgeCount; endpoint++) {
                bucketOffsets[endpoints[endpoint] + 1]++;
            }
            for (int node = 0; node < selfLoopWeights.length; node++) {
                bucketOffsets[node + 1] += bucketOffsets[node];
            }
            int[] endpointsByNode = new int[2 * edgeCount];
            for (int endpoint = 0; endpoint < 2 * edgeCount; endpoint++) {
                endpointsByNode[bucketOffsets[endpoints[endpoint]]++] = endpoint;
            }
            int[] edgeOffsets = new int[selfLoopWeights.length + 1];
            int[] neighbors = new int[2 * edgeCount];
            float[] sums = new float[2 * edgeCount];
            int[] latestEdgeTo = new int[selfLoopWeights.length];
            Arrays.fill(latestEdgeTo, -1);
            for (int node = 0, next = 0, count = 0; node < selfLoopWeights.length; node++) {
                for (; next < bucketOffsets[node]; next++) {
                    int other = endpoints[endpointsByNode[next] ^ 1];
                    if (latestEdgeTo[other] < edgeOffsets[node]) {
                        latestEdgeTo[other] = count;
                        neighbors[count++] = other;
                    }
                    sums[latestEdgeTo[other]] += weights[endpointsByNode[next] / 2];
                }
                edgeOffsets[node + 1] = count;
            }
            return new WeightedGraph(edgeOffsets, neighbors, sums, selfLoopWeights.clone());
        }
    }
}
