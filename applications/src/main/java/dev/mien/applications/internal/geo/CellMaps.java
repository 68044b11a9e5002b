package dev.mien.applications.internal.geo;

import dev.mien.applications.geo.appearance.Component;
import dev.mien.applications.geo.appearance.EigenfaceMap;
import dev.mien.applications.geo.appearance.LocalAverages;
import dev.mien.applications.geo.attributes.AttributeMaps;
import dev.mien.applications.geo.attributes.GeoAttribute;
import dev.mien.applications.geo.chance.Chance;
import dev.mien.applications.geo.faces.Eigenfaces;
import dev.mien.applications.geo.faces.GeoFace;
import dev.mien.applications.geo.sphere.Cell;
import dev.mien.applications.geo.survey.AverageFace;
import dev.mien.applications.geo.survey.CellMap;
import dev.mien.applications.geo.survey.Coverage;
import dev.mien.applications.internal.geo.math.GaussianSmoother;
import dev.mien.applications.internal.geo.math.KeyedVectorSums;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.math.MeanAccumulator;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Computes the maps that are additive over faces, so that the same code runs in memory and on a cluster. */
public final class CellMaps {
    private CellMaps() {}

    /** Computes the Gaussian-weighted mean face at each cell center. */
    public static LocalAverages computeLocalAverages(CellAggregator aggregator) {
        Eigenfaces eigenfaces = aggregator.eigenfaces();
        KeyedVectorSums<Cell> sums = aggregator.sumByCell("Averaging faces", eigenfaces.count(), (scale, cells) -> {
            GaussianSmoother smoother = new GaussianSmoother(cells, scale.sigma());
            return (face, partialSums) -> {
                float[] coefficients = face.coefficients();
                smoother.forEachWeight(
                        face.place(),
                        (cell, weight) -> partialSums.getOrCreate(cell).add(weight, coefficients));
            };
        });
        SortedMap<Cell, AverageFace> faces = new TreeMap<>();
        sums.filterByMinWeight(Math.max(
                        LocalAverages.MIN_TOTAL_WEIGHT, aggregator.coverage().minFaceCount()))
                .forEach((cell, sum) -> faces.put(cell, toAverageFace(eigenfaces, sum)));
        return new LocalAverages(faces);
    }

    /** Maps the standardized mean coefficient of the eigenface with the zero-based {@code index}. */
    public static EigenfaceMap mapEigenface(CellAggregator aggregator, int index) {
        Eigenfaces eigenfaces = aggregator.eigenfaces();
        Coverage coverage = aggregator.coverage();
        Preconditions.checkInRange("index", index, 0, eigenfaces.count() - 1);
        KeyedVectorSums<Cell> sums =
                aggregator.sumByCell("Mapping an eigenface", 2, (scale, cells) -> (face, partialSums) -> {
                    float value = face.coefficients()[index];
                    partialSums.getOrCreate(scale.cellOf(face)).add(1, new float[] {value, value * value});
                });
        MeanAccumulator moments = sums.computeTotal();
        double mean = moments.computeMean(0);
        double standardDeviation = Math.sqrt(Math.max(Float.MIN_NORMAL, moments.computeMean(1) - mean * mean));
        float[] coefficientStep = new float[eigenfaces.count()];
        coefficientStep[index] = (float) standardDeviation;
        CellMap map = CellMap.of(
                "eigenface " + (index + 1),
                sums.filterByMinWeight(coverage.minFaceCount()),
                sum -> (sum.computeMean(0) - mean) / standardDeviation);
        Chance chance = aggregator
                .sampler()
                .testGroupDifference(
                        aggregator.mappedFaces(),
                        GeoFace::photo,
                        coverage.scale()::cellOf,
                        sample -> sample.stream()
                                .map(face -> new float[] {face.coefficients()[index] - (float) mean})
                                .toList());
        return new EigenfaceMap(new Component(eigenfaces, coefficientStep, map), chance);
    }

    /** Aggregates the attribute in {@code column} by cell. */
    public static AttributeMaps mapAttribute(CellAggregator aggregator, String column) {
        Coverage coverage = aggregator.coverage();
        GeoAttribute attribute = GeoAttribute.of(column, aggregator.countValues(column), coverage.minFaceCount());
        SortedMap<Cell, MeanAccumulator> accumulators = aggregator
                .sumByCell(
                        "Mapping " + column,
                        attribute.length(),
                        (scale, cells) -> (face, partialSums) -> attribute
                                .row(face)
                                .ifPresent(row -> partialSums
                                        .getOrCreate(scale.cellOf(face))
                                        .add(1, row)))
                .filterByMinWeight(0);
        Map<Cell, double[]> sums = new TreeMap<>();
        accumulators.forEach((cell, accumulator) -> sums.put(cell, accumulator.sums()));
        Chance chance = attribute.testGroupDifference(
                aggregator.mappedFaces(),
                coverage.scale()::cellOf,
                aggregator.sampler().seed());
        return AttributeMaps.of(
                attribute,
                CellMap.of("faces", accumulators, MeanAccumulator::totalWeight),
                sums,
                coverage.minFaceCount(),
                chance);
    }

    /** Converts a sum of eigenface coefficients to its mean face. */
    static AverageFace toAverageFace(Eigenfaces eigenfaces, MeanAccumulator coefficientSum) {
        return new AverageFace(eigenfaces, coefficientSum.computeMean(), coefficientSum.totalWeight());
    }
}
