package dev.mien.applications.internal.geo;

import dev.mien.applications.geo.appearance.Component;
import dev.mien.applications.geo.appearance.GlobalCca;
import dev.mien.applications.geo.chance.Chance;
import dev.mien.applications.geo.faces.Eigenfaces;
import dev.mien.applications.geo.faces.GeoFace;
import dev.mien.applications.geo.sphere.Cell;
import dev.mien.applications.geo.survey.CellMap;
import dev.mien.applications.internal.geo.math.KeyedVectorSums;
import dev.mien.applications.internal.geo.math.LazyLists;
import dev.mien.classifiers.internal.decomposition.Cca;
import dev.mien.classifiers.internal.decomposition.CovarianceAccumulator;
import dev.mien.core.internal.math.MeanAccumulator;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Estimates a {@link GlobalCca} by canonical correlation analysis of the coefficients against bin indicators. */
public final class GlobalCcaEstimator {
    private static final int MAX_COMPONENT_COUNT = 3;

    private GlobalCcaEstimator() {}

    /**
     * Fits the components. Their maps use the context's cells, not the CCA bins, because subtracting maps on two grids
     * could isolate a few faces.
     */
    public static GlobalCca estimateComponents(GeoAnalysisContext context) {
        Eigenfaces eigenfaces = context.collection().eigenfaces();
        Function<GeoFace, Cell> binFunction =
                face -> Cell.of(face.place(), context.scale().ccaCell());
        SortedMap<Cell, MeanAccumulator> bins = KeyedVectorSums.<GeoFace, Cell>accumulate(
                        "Binning faces",
                        context.mappedFaces(),
                        eigenfaces.count(),
                        context.batch(),
                        (face, sums) ->
                                sums.getOrCreate(binFunction.apply(face)).add(1, face.coefficients()))
                .filterByMinWeight(context.minFaceCount());
        List<GeoFace> faces = context.mappedFaces().stream()
                .filter(face -> bins.containsKey(binFunction.apply(face)))
                .toList();
        Chance chance = context.sampler()
                .testGroupDifference(
                        faces,
                        GeoFace::photo,
                        binFunction,
                        sample -> CovarianceAccumulator.whiten(LazyLists.transform(sample, GeoFace::coefficients)));
        if (bins.size() < 2) {
            return new GlobalCca(List.of(), List.of(), chance);
        }
        CovarianceAccumulator covariance = CovarianceAccumulator.of(LazyLists.transform(faces, GeoFace::coefficients));
        List<Cca.CanonicalPair> pairs = Cca.fitToGroups(
                        covariance,
                        bins.values().stream()
                                .mapToDouble(MeanAccumulator::totalWeight)
                                .toArray(),
                        bins.values().stream().map(MeanAccumulator::computeMean).toList())
                .stream()
                .limit(MAX_COMPONENT_COUNT)
                .toList();
        List<Component> components = new ArrayList<>();
        for (Cca.CanonicalPair pair : pairs) {
            CellMap map = CellMap.of(
                    "CCA component " + (components.size() + 1),
                    context.copyCoefficientSums(),
                    sum -> IntStream.range(0, covariance.length())
                            .mapToDouble(i -> pair.x()[i] * (sum.computeMean(i) - covariance.mean(i)))
                            .sum());
            components.add(new Component(
                    eigenfaces, MeanAccumulator.of(1, pair.loadings()).computeMean(), map));
        }
        return new GlobalCca(
                List.copyOf(components),
                pairs.stream().map(Cca.CanonicalPair::correlation).toList(),
                chance);
    }
}
