package dev.mien.applications.internal.geo;

import dev.mien.applications.geo.appearance.FaceClusters;
import dev.mien.applications.geo.appearance.FaceClusters.Cluster;
import dev.mien.applications.geo.appearance.FaceClusters.SuperCluster;
import dev.mien.applications.geo.chance.Chance;
import dev.mien.applications.geo.faces.Eigenfaces;
import dev.mien.applications.geo.faces.GeoFace;
import dev.mien.applications.geo.sphere.Cell;
import dev.mien.applications.geo.survey.CellMap;
import dev.mien.applications.internal.geo.math.GaussianSmoother;
import dev.mien.applications.internal.geo.math.KeyedVectorSums;
import dev.mien.applications.internal.geo.math.LazyLists;
import dev.mien.classifiers.internal.decomposition.AtomDictionary;
import dev.mien.classifiers.internal.decomposition.Nmf;
import dev.mien.core.batch.Batch;
import dev.mien.core.internal.math.MeanAccumulator;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Computes {@link FaceClusters}: dictionary learning, kernel density estimation per atom, and NMF of the densities. */
public final class FaceClusterer {
    private static final int MAX_ATOM_COUNT = 300;
    private static final int MAX_SUPER_CLUSTER_COUNT = 3;
    private static final int MIN_CLUSTERS_PER_SUPER_CLUSTER = 2;

    private record AtomAssignment(GeoFace face, int atom) {}

    private FaceClusterer() {}

    /**
     * Clusters the mapped faces. The paper's 300 atoms are reduced until there are twice the minimum face count per
     * atom.
     */
    public static FaceClusters clusterFaces(GeoAnalysisContext context) {
        List<GeoFace> faces = context.mappedFaces();
        int atomCount = Math.max(1, Math.min(MAX_ATOM_COUNT, faces.size() / (2 * context.minFaceCount())));
        AtomDictionary dictionary = AtomDictionary.learn(
                LazyLists.transform(faces, GeoFace::coefficients),
                atomCount,
                context.deriveSeed("dictionary"),
                context.batch());
        List<AtomAssignment> assignments = assignAtoms(faces, dictionary, context.batch());
        Eigenfaces eigenfaces = context.collection().eigenfaces();
        KeyedVectorSums<Integer> means = KeyedVectorSums.accumulate(
                "Averaging clusters",
                assignments,
                eigenfaces.count(),
                context.batch(),
                (assignment, sums) -> sums.getOrCreate(assignment.atom).add(1, assignment.face.coefficients()));
        List<Cell> cells = context.cells();
        GaussianSmoother smoother = new GaussianSmoother(cells, context.scale().sigma());
        KeyedVectorSums<Cell> weights = KeyedVectorSums.accumulate(
                "Estimating densities",
                assignments,
                atomCount,
                context.batch(),
                (assignment, sums) -> smoother.forEachWeight(
                        assignment.face.place(),
                        (cell, weight) -> sums.getOrCreate(cell).addOneHot(weight, assignment.atom)));
        List<Integer> atomsBySize = means.filterByMinWeight(context.minFaceCount()).keySet().stream()
                .sorted(Comparator.comparingDouble(
                        atom -> -means.getOrCreate(atom).totalWeight()))
                .toList();
        double[] overallDensity = computeDensity(cells, weights, MeanAccumulator::totalWeight);
        double[][] densities = atomsBySize.stream()
                .map(atom -> computeDensity(cells, weights, accumulator -> accumulator.sum(atom)))
                .toArray(double[][]::new);
        List<Cluster> clusters = IntStream.range(0, densities.length)
                .mapToObj(k -> new Cluster(
                        CellMaps.toAverageFace(eigenfaces, means.getOrCreate(atomsBySize.get(k))),
                        createCellMap(
                                "cluster " + (k + 1) + " excess density",
                                cells,
                                i -> densities[k][i] - overallDensity[i])))
                .toList();
        Chance chance = context.sampler()
                .testGroupDifference(
                        faces,
                        GeoFace::photo,
                        context::cellOf,
                        sample -> sample.stream()
                                .map(face -> {
                                    int atom = dictionary.findNearestAtom(face.coefficients());
                                    float[] indicator = new float[atomCount];
                                    indicator[atom] = (float) Math.sqrt(faces.size()
                                            / means.getOrCreate(atom).totalWeight());
                                    return indicator;
                                })
                                .toList());
        return new FaceClusters(
                clusters, computeSuperClusters(clusters, densities, cells, context.deriveSeed("nmf")), chance);
    }

    private static List<AtomAssignment> assignAtoms(List<GeoFace> faces, AtomDictionary dictionary, Batch batch) {
        return batch
                .map(
                        "Clustering faces",
                        KeyedVectorSums.splitIntoChunks(faces),
                        chunk -> chunk.stream()
                                .map(face -> new AtomAssignment(face, dictionary.findNearestAtom(face.coefficients())))
                                .toList())
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    private static double[] computeDensity(
            List<Cell> cells, KeyedVectorSums<Cell> weights, ToDoubleFunction<MeanAccumulator> weightFunction) {
        double[] density = cells.stream()
                .map(weights::getOrCreate)
                .mapToDouble(weightFunction)
                .toArray();
        double sum = Math.max(Double.MIN_NORMAL, Arrays.stream(density).sum());
        return Arrays.stream(density).map(value -> value / sum).toArray();
    }

    /** Uses the largest factor count, from the paper's 3 down to 2, at which every factor dominates some cluster. */
    private static List<SuperCluster> computeSuperClusters(
            List<Cluster> clusters, double[][] densities, List<Cell> cells, long seed) {
        int maxCount = Math.min(
                MAX_SUPER_CLUSTER_COUNT, Math.min(clusters.size() / MIN_CLUSTERS_PER_SUPER_CLUSTER, cells.size()));
        for (int count = maxCount; count > 1; count--) {
            List<SuperCluster> superClusters = groupByFactor(clusters, Nmf.fit(densities, count, seed), cells);
            if (superClusters.stream()
                    .noneMatch(superCluster -> superCluster.members().isEmpty())) {
                return superClusters;
            }
        }
        return List.of();
    }

    private static List<SuperCluster> groupByFactor(List<Cluster> clusters, Nmf nmf, List<Cell> cells) {
        List<List<Cluster>> members = IntStream.range(0, nmf.componentCount())
                .mapToObj(factor -> IntStream.range(0, clusters.size())
                        .filter(k -> nmf.findDominantComponent(k) == factor)
                        .boxed()
                        .sorted(Comparator.comparingDouble(k -> -nmf.weight(k, factor)))
                        .map(clusters::get)
                        .toList())
                .toList();
        List<Integer> order = IntStream.range(0, nmf.componentCount())
                .boxed()
                .sorted(Comparator.comparingDouble(factor -> -members.get(factor).stream()
                        .mapToDouble(cluster -> cluster.face().weight())
                        .sum()))
                .toList();
        return order.stream()
                .map(factor -> {
                    double[] density = nmf.component(factor);
                    return new SuperCluster(
                            createCellMap(
                                    "super-cluster " + (order.indexOf(factor) + 1) + " density",
                                    cells,
                                    i -> density[i]),
                            members.get(factor));
                })
                .toList();
    }

    private static CellMap createCellMap(String title, List<Cell> cells, IntToDoubleFunction value) {
        SortedMap<Cell, Double> values = new TreeMap<>();
        IntStream.range(0, cells.size()).forEach(i -> values.put(cells.get(i), value.applyAsDouble(i)));
        return new CellMap(title, values);
    }
}
