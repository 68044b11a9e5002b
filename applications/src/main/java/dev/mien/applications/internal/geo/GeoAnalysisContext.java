package dev.mien.applications.internal.geo;

import dev.mien.applications.geo.faces.Eigenfaces;
import dev.mien.applications.geo.faces.GeoFace;
import dev.mien.applications.geo.faces.GeoFaces;
import dev.mien.applications.geo.sphere.Cell;
import dev.mien.applications.geo.survey.CellMap;
import dev.mien.applications.geo.survey.Coverage;
import dev.mien.applications.geo.survey.Scale;
import dev.mien.applications.internal.geo.math.DistinctSampler;
import dev.mien.applications.internal.geo.math.KeyedVectorSums;
import dev.mien.core.batch.Batch;
import dev.mien.core.internal.Seeds;
import dev.mien.core.internal.math.MeanAccumulator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** A face collection binned at one scale, with the options and the executor of its analyses. Immutable. */
public final class GeoAnalysisContext implements CellAggregator {
    private final GeoFaces collection;
    private final Scale scale;
    private final GeoOptions options;
    private final Batch batch;
    private final SortedMap<Cell, MeanAccumulator> coefficientSums;
    private final List<GeoFace> mappedFaces;

    /** Bins the faces at {@code scale}, which takes precedence over the scale in {@code options}. */
    public GeoAnalysisContext(GeoFaces collection, Scale scale, GeoOptions options, Batch batch) {
        this.collection = collection;
        this.scale = scale;
        this.options = options;
        this.batch = batch;
        // At a fine scale most cells are suppressed, so coefficients are summed only for the mapped cells.
        Set<Cell> eligibleCells = KeyedVectorSums.<GeoFace, Cell>accumulate(
                        "Counting faces",
                        collection.faces(),
                        1,
                        batch,
                        (face, sums) -> sums.getOrCreate(scale.cellOf(face)).addOneHot(1, 0))
                .filterByMinWeight(options.minFaceCount())
                .keySet();
        Set<Cell> lookup = new HashSet<>(eligibleCells);
        this.mappedFaces = collection.faces().stream()
                .filter(face -> lookup.contains(scale.cellOf(face)))
                .toList();
        this.coefficientSums = KeyedVectorSums.<GeoFace, Cell>accumulate(
                        "Binning faces",
                        mappedFaces,
                        collection.eigenfaces().count(),
                        batch,
                        (face, sums) -> sums.getOrCreate(scale.cellOf(face)).add(1, face.coefficients()))
                .filterByMinWeight(options.minFaceCount());
    }

    /** Returns the map cell of {@code face}. */
    public Cell cellOf(GeoFace face) {
        return scale.cellOf(face);
    }

    /** Returns all faces, including those in suppressed cells. */
    public GeoFaces collection() {
        return collection;
    }

    /** Returns the faces in the mapped cells. Only these contribute to any map. */
    @Override
    public List<GeoFace> mappedFaces() {
        return mappedFaces;
    }

    /** Returns the mapped cells, sorted. */
    public List<Cell> cells() {
        return List.copyOf(coefficientSums.keySet());
    }

    /** Returns a deep copy of the coefficient sums of the mapped cells. */
    public SortedMap<Cell, MeanAccumulator> copyCoefficientSums() {
        SortedMap<Cell, MeanAccumulator> copies = new TreeMap<>(coefficientSums);
        copies.replaceAll((cell, sum) -> MeanAccumulator.of(sum.totalWeight(), sum.sums()));
        return copies;
    }

    @Override
    public Coverage coverage() {
        return new Coverage(
                collection.intake(),
                collection.faces().size(),
                scale,
                minFaceCount(),
                CellMap.of("faces", coefficientSums, MeanAccumulator::totalWeight));
    }

    /** Returns the spatial scale. */
    public Scale scale() {
        return scale;
    }

    /** Returns the count below which a cell or a region is suppressed. */
    public int minFaceCount() {
        return options.minFaceCount();
    }

    /** Returns the executor and progress listener. */
    public Batch batch() {
        return batch;
    }

    /** Returns the root seed. */
    public long seed() {
        return options.seed();
    }

    /** Derives the seed of the task that {@code keys} identify. */
    public long deriveSeed(String... keys) {
        return Seeds.derive(seed(), keys);
    }

    /** Returns a context with the same options for other faces or another scale. */
    public GeoAnalysisContext withFaces(GeoFaces newCollection, Scale newScale) {
        return new GeoAnalysisContext(newCollection, newScale, options, batch);
    }

    @Override
    public DistinctSampler sampler() {
        return new DistinctSampler(seed());
    }

    @Override
    public Eigenfaces eigenfaces() {
        return collection.eigenfaces();
    }

    @Override
    public KeyedVectorSums<Cell> sumByCell(String task, int dimension, CellAccumulatorFactory accumulatorFactory) {
        return KeyedVectorSums.accumulate(
                task, mappedFaces, dimension, batch, accumulatorFactory.createAccumulator(scale, cells()));
    }

    @Override
    public Map<String, Long> countValues(String column) {
        return GeoFace.values(mappedFaces, column);
    }
}
