package dev.mien.classifiers.internal.decomposition;

import java.util.Arrays;
import java.util.stream.IntStream;

/** An assignment of graph nodes to parts, with per-part sums that give the cost of a node move in constant time. */
final class GraphPartition {
    private static final int MAX_SWEEPS = 10;

    private final WeightedGraph graph;
    private final int[] assignments;
    private final int[] sizes;
    private final double[] volumes;
    private final double[] internalWeights;
    /** Scratch space for the total edge weight from one node to each part. */
    private final double[] linkWeights;

    /** Takes ownership of {@code assignments}, which {@link #refine} modifies in place. */
    GraphPartition(WeightedGraph graph, int[] assignments, int partCount) {
        this.graph = graph;
        this.assignments = assignments;
        this.sizes = new int[partCount];
        this.volumes = new double[partCount];
        this.internalWeights = new double[partCount];
        this.linkWeights = new double[partCount];
        for (int node = 0; node < graph.nodeCount(); node++) {
            computeLinkWeights(node);
            sizes[assignments[node]]++;
            volumes[assignments[node]] += graph.volumes[node];
            internalWeights[assignments[node]] += graph.selfLoopWeights[node] + linkWeights[assignments[node]];
        }
    }

    int[] assignments() {
        return assignments;
    }

    int countEmptyParts() {
        return (int) Arrays.stream(sizes).filter(size -> size == 0).count();
    }

    double computeCost() {
        return IntStream.range(0, sizes.length)
                .filter(part -> sizes[part] > 0)
                .mapToDouble(part -> 1 - internalWeights[part] / volumes[part])
                .sum();
    }

    /** Greedily moves nodes to adjacent parts while the normalized cut decreases. No part becomes empty. */
    GraphPartition refine() {
        boolean moved = true;
        for (int sweep = 0; sweep < MAX_SWEEPS && moved; sweep++) {
            moved = false;
            for (int node = 0; node < graph.nodeCount(); node++) {
                moved |= sizes[assignments[node]] > 1 && moveToBestPart(node);
            }
        }
        return this;
    }

    /** Repeatedly merges the two parts whose union has the lowest cost, until {@code partCount} parts remain. */
    GraphPartition mergeTo(int partCount) {
        GraphPartition partition = this;
        while (partition.sizes.length > partCount) {
            int[] pair = partition.findBestMerge();
            int last = partition.sizes.length - 1;
            int[] mergedAssignments = Arrays.stream(partition.assignments)
                    .map(part -> part == pair[0] ? pair[1] : part)
                    .map(part -> part == last ? pair[0] : part)
                    .toArray();
            partition = new GraphPartition(graph, mergedAssignments, last);
        }
        return partition;
    }

    /** Returns the part to remove and the part to merge it into. Empty parts have priority, then adjacent parts. */
    private int[] findBestMerge() {
        WeightedGraph partGraph = graph.contract(assignments, sizes.length);
        int[] best = {0, 1};
        double maxGain = Double.NEGATIVE_INFINITY;
        for (int a = 0; a < sizes.length; a++) {
            if (sizes[a] == 0) {
                return new int[] {a, a};
            }
            for (int edge = partGraph.edgeOffsets[a]; edge < partGraph.edgeOffsets[a + 1]; edge++) {
                int b = partGraph.neighbors[edge];
                double mergedAssociation = (internalWeights[a] + internalWeights[b] + 2 * partGraph.weights[edge])
                        / (volumes[a] + volumes[b]);
                double gain = mergedAssociation - internalWeights[a] / volumes[a] - internalWeights[b] / volumes[b];
                best = gain > maxGain ? new int[] {a, b} : best;
                maxGain = Math.max(maxGain, gain);
            }
        }
        return best;
    }

    private boolean moveToBestPart(int node) {
        computeLinkWeights(node);
        int from = assignments[node];
        int best = from;
        double maxGain = 1e-12 - computeAssociationChange(node, from, -1);
        for (int part = 0; part < linkWeights.length; part++) {
            if (part != from && linkWeights[part] > 0 && computeAssociationChange(node, part, 1) > maxGain) {
                maxGain = computeAssociationChange(node, part, 1);
                best = part;
            }
        }
        if (best != from) {
            updatePartSums(node, from, -1);
            updatePartSums(node, best, 1);
            assignments[node] = best;
        }
        return best != from;
    }

    /** Returns the change in normalized association if {@code node} joins ({@code sign} 1) or leaves (-1) a part. */
    private double computeAssociationChange(int node, int part, int sign) {
        return (internalWeights[part] + sign * (graph.selfLoopWeights[node] + 2 * linkWeights[part]))
                        / (volumes[part] + sign * graph.volumes[node])
                - internalWeights[part] / volumes[part];
    }

    private void updatePartSums(int node, int part, int sign) {
        sizes[part] += sign;
        volumes[part] += sign * graph.volumes[node];
        internalWeights[part] += sign * (graph.selfLoopWeights[node] + 2 * linkWeights[part]);
    }

    private void computeLinkWeights(int node) {
        Arrays.fill(linkWeights, 0);
        for (int edge = graph.edgeOffsets[node]; edge < graph.edgeOffsets[node + 1]; edge++) {
            linkWeights[assignments[graph.neighbors[edge]]] += graph.weights[edge];
        }
    }
}
