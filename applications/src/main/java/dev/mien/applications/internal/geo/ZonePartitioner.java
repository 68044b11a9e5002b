package dev.mien.applications.internal.geo;

import dev.mien.applications.geo.faces.Eigenfaces;
import dev.mien.applications.geo.sphere.Cell;
import dev.mien.applications.geo.zones.Zone;
import dev.mien.applications.internal.geo.math.KeyedVectorSums;
import dev.mien.classifiers.internal.decomposition.NormalizedCuts;
import dev.mien.classifiers.internal.decomposition.WeightedGraph;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.math.MeanAccumulator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Partitions the {@link NeighborGraph} by normalized cuts, and assigns each cell to a zone by plurality vote. */
public final class ZonePartitioner {
    private static final int MAX_DEFAULT_COUNT = 15;
    private static final int MIN_CELLS_PER_ZONE = 6;

    private ZonePartitioner() {}

    /** Partitions into the paper's 15 zones, reduced to one per 6 cells but at least 2. */
    public static List<Zone> partitionCells(GeoAnalysisContext context) {
        return partitionCells(
                context, Math.max(2, Math.min(MAX_DEFAULT_COUNT, context.cells().size() / MIN_CELLS_PER_ZONE)));
    }

    /** Returns up to {@code maxCount} zones, by descending face count. */
    public static List<Zone> partitionCells(GeoAnalysisContext context, int maxCount) {
        Preconditions.checkInRange("maxCount", maxCount, 1, 100);
        NeighborGraph neighborGraph = new NeighborGraph(context);
        WeightedGraph graph = neighborGraph.buildGraph();
        int[] zoneByNode =
                NormalizedCuts.partition(graph, Math.min(maxCount, graph.nodeCount()), context.deriveSeed("cuts"));
        KeyedVectorSums<Cell> votes = new KeyedVectorSums<>(maxCount);
        for (int node = 0; node < zoneByNode.length; node++) {
            votes.getOrCreate(Cell.of(
                            neighborGraph.getPlace(node), context.scale().cell()))
                    .addOneHot(neighborGraph.getFaceCount(node), zoneByNode[node]);
        }
        Eigenfaces eigenfaces = context.collection().eigenfaces();
        Map<Integer, List<Cell>> cells = new TreeMap<>();
        KeyedVectorSums<Integer> coefficientSums = new KeyedVectorSums<>(eigenfaces.count());
        context.copyCoefficientSums().forEach((cell, sum) -> {
            MeanAccumulator vote = votes.getOrCreate(cell);
            int zoneId = IntStream.range(0, maxCount).reduce(0, (a, b) -> vote.sum(b) > vote.sum(a) ? b : a);
            cells.computeIfAbsent(zoneId, unused -> new ArrayList<>()).add(cell);
            coefficientSums.getOrCreate(zoneId).merge(sum);
        });
        return cells.entrySet().stream()
                .map(entry -> new Zone(
                        entry.getValue(),
                        CellMaps.toAverageFace(eigenfaces, coefficientSums.getOrCreate(entry.getKey()))))
                .sorted(Comparator.comparingDouble(zone -> -zone.face().weight()))
                .toList();
    }
}
