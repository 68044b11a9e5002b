package dev.mien.applications.internal.geo;

import dev.mien.applications.geo.attributes.GeoAttribute;
import dev.mien.applications.geo.faces.GeoFace;
import dev.mien.applications.internal.dataset.UnionFind;
import dev.mien.applications.internal.geo.math.KeyedVectorSums;
import dev.mien.applications.internal.geo.math.LazyLists;
import dev.mien.applications.internal.geo.math.SphericalKdTree;
import dev.mien.applications.internal.geo.math.UnitVector3;
import dev.mien.classifiers.internal.decomposition.WeightedGraph;
import dev.mien.core.batch.Batch;
import dev.mien.features.photo.Place;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The 5-nearest-neighbor graph of the face locations, weighted by similarity in attributes and appearance.
 *
 * <p>Unlike in the paper, the faces at one location form one node. An edge has the weight {@code exp(-a - p)}, where
 * {@code a} and {@code p} are the squared attribute and coefficient distances, each normalized to a mean of 1. The
 * variance between individual faces would mask any boundary, so the distances are between the means of the two sides of
 * the 40 faces around the edge. Disconnected components are joined.
 */
final class NeighborGraph {
    private static final int NEIGHBOR_COUNT = 5;
    /** Without a lower bound, the minimum cut would isolate a few outliers. */
    private static final double MIN_EDGE_WEIGHT = 1e-3;

    private static final int POOLED_FACE_COUNT = 40;

    /** A location, with the {@linkplain NodeFeatureEncoder feature sums} of its faces. */
    @SuppressWarnings("ArrayRecordComponent") // Read-only, and not wrapped because there may be a million nodes.
    private record Node(int nodeIndex, Place place, UnitVector3 position, int faceCount, float[] sums) {}

    /** Two node indices, with the squared distances between the two sides of the edge. */
    private record Edge(int from, int to, float attributeDistance, float appearanceDistance) {}

    private final List<Node> nodes;
    private final SphericalKdTree spatialIndex;
    private final int attributeDimension;
    private final Batch batch;

    NeighborGraph(GeoAnalysisContext context) {
        this.batch = context.batch();
        List<GeoAttribute> attributes = context.collection().attributes().stream()
                .map(name -> GeoAttribute.of(name, context.countValues(name), context.minFaceCount()))
                .toList();
        NodeFeatureEncoder encoder = new NodeFeatureEncoder(attributes, context.mappedFaces());
        List<List<GeoFace>> positions = groupByPosition(context.mappedFaces());
        this.nodes = batch
                .map(
                        "Encoding locations",
                        KeyedVectorSums.splitIntoChunks(
                                IntStream.range(0, positions.size()).boxed().toList()),
                        chunk -> chunk.stream()
                                .map(nodeIndex -> createNode(nodeIndex, positions.get(nodeIndex), encoder))
                                .toList())
                .stream()
                .flatMap(List::stream)
                .toList();
        this.spatialIndex = new SphericalKdTree(LazyLists.transform(nodes, Node::place));
        this.attributeDimension = encoder.attributeDimension();
    }

    /** Groups the faces in k-d tree order, which gives neighboring nodes cache locality. */
    private static List<List<GeoFace>> groupByPosition(List<GeoFace> faces) {
        Map<Place, List<GeoFace>> positions = new LinkedHashMap<>();
        new SphericalKdTree(LazyLists.transform(faces, GeoFace::place))
                .forEachWithin(
                        new Place(0, 0),
                        180,
                        (position, face) -> positions
                                .computeIfAbsent(faces.get(face).place(), unused -> new ArrayList<>())
                                .add(faces.get(face)));
        return List.copyOf(positions.values());
    }

    private static Node createNode(int nodeIndex, List<GeoFace> faces, NodeFeatureEncoder encoder) {
        Place place = faces.get(0).place();
        return new Node(nodeIndex, place, UnitVector3.of(place), faces.size(), encoder.sumFeatures(faces));
    }

    Place getPlace(int node) {
        return nodes.get(node).place;
    }

    int getFaceCount(int node) {
        return nodes.get(node).faceCount;
    }

    WeightedGraph buildGraph() {
        List<Edge> edges = new ArrayList<>();
        batch.run(
                "Finding neighbors",
                KeyedVectorSums.splitIntoChunks(
                        IntStream.range(0, nodes.size()).boxed().toList()),
                chunk ->
                        chunk.stream().flatMap(node -> findEdges(node).stream()).toList(),
                outcome -> edges.addAll(outcome.value()));
        connectComponents(edges);
        double meanAttributeDistance = Math.max(
                Double.MIN_NORMAL,
                edges.stream().mapToDouble(Edge::attributeDistance).average().orElse(0));
        double meanAppearanceDistance = Math.max(
                Double.MIN_NORMAL,
                edges.stream().mapToDouble(Edge::appearanceDistance).average().orElse(0));
        WeightedGraph.Builder graph = WeightedGraph.builder(nodes.size());
        edges.forEach(edge -> graph.addEdge(
                edge.from,
                edge.to,
                Math.max(
                        MIN_EDGE_WEIGHT,
                        Math.exp(-edge.attributeDistance / meanAttributeDistance
                                - edge.appearanceDistance / meanAppearanceDistance))));
        return graph.build();
    }

    private List<Edge> findEdges(int node) {
        int[] nearest = spatialIndex.findNearest(getPlace(node), POOLED_FACE_COUNT, other -> other != node);
        int pooledNodeCount = 0;
        for (int pooledFaceCount = getFaceCount(node);
                pooledNodeCount < nearest.length && pooledFaceCount < POOLED_FACE_COUNT;
                pooledNodeCount++) {
            pooledFaceCount += getFaceCount(nearest[pooledNodeCount]);
        }
        List<Node> pooledNodes =
                Arrays.stream(nearest, 0, pooledNodeCount).mapToObj(nodes::get).toList();
        return Arrays.stream(nearest)
                .limit(NEIGHBOR_COUNT)
                .mapToObj(other -> createEdge(node, other, pooledNodes))
                .toList();
    }

    /**
     * Assigns each pooled node to the nearer endpoint. Ward's factor corrects for the sampling variance of small sides.
     */
    private Edge createEdge(int from, int to, List<Node> pooledNodes) {
        List<Node> endpoints = List.of(nodes.get(from), nodes.get(to));
        float[][] sums = {endpoints.get(0).sums.clone(), endpoints.get(1).sums.clone()};
        double[] faceCounts = {getFaceCount(from), getFaceCount(to)};
        for (Node node : pooledNodes) {
            if (node.nodeIndex != to) {
                int side = node.position.dot(endpoints.get(0).position) >= node.position.dot(endpoints.get(1).position)
                        ? 0
                        : 1;
                float[] sum = sums[side];
                for (int i = 0; i < sum.length; i++) {
                    sum[i] += node.sums[i];
                }
                faceCounts[side] += node.faceCount;
            }
        }
        double wardFactor = faceCounts[0] * faceCounts[1] / (faceCounts[0] + faceCounts[1]);
        double[] squaredDistances = new double[2];
        for (int i = 0; i < sums[0].length; i++) {
            double difference = sums[0][i] / faceCounts[0] - sums[1][i] / faceCounts[1];
            squaredDistances[i < attributeDimension ? 0 : 1] += wardFactor * difference * difference;
        }
        return new Edge(from, to, (float) squaredDistances[0], (float) squaredDistances[1]);
    }

    /** Runs Borůvka rounds: each component but the largest is linked to a nearby one, until the graph is connected. */
    private void connectComponents(List<Edge> edges) {
        UnionFind components = new UnionFind(nodes.size());
        edges.forEach(edge -> components.union(edge.from, edge.to));
        while (true) {
            int[] componentOf =
                    IntStream.range(0, nodes.size()).map(components::findRoot).toArray();
            int[] sizes = new int[componentOf.length];
            Arrays.stream(componentOf).forEach(component -> sizes[component]++);
            int largest = Arrays.stream(componentOf).reduce(0, (a, b) -> sizes[b] > sizes[a] ? b : a);
            if (sizes[largest] == nodes.size()) {
                return;
            }
            IntStream.range(0, sizes.length)
                    .filter(component -> sizes[component] > 0 && component != largest)
                    .forEach(component -> {
                        int outsideNode = spatialIndex
                                .findNearest(getPlace(component), 1, node -> componentOf[node] != component)[0];
                        int insideNode = spatialIndex
                                .findNearest(getPlace(outsideNode), 1, node -> componentOf[node] == component)[0];
                        if (components.findRoot(insideNode) != components.findRoot(outsideNode)) {
                            edges.add(createEdge(insideNode, outsideNode, List.of()));
                            components.union(insideNode, outsideNode);
                        }
                    });
        }
    }
}
