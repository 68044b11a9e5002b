package dev.mien.spark;

import dev.mien.applications.geo.faces.Eigenfaces;
import dev.mien.applications.geo.faces.GeoFace;
import dev.mien.applications.geo.faces.Intake;
import dev.mien.applications.geo.sphere.Cell;
import dev.mien.applications.geo.survey.CellMap;
import dev.mien.applications.geo.survey.Coverage;
import dev.mien.applications.geo.survey.Scale;
import dev.mien.applications.internal.dataset.NumberParser;
import dev.mien.applications.internal.geo.CellAccumulatorFactory;
import dev.mien.applications.internal.geo.CellAggregator;
import dev.mien.applications.internal.geo.math.DistinctSampler;
import dev.mien.applications.internal.geo.math.KeyedVectorSums;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/** Aggregates the faces of unsuppressed cells on the cluster. The driver gets only per-cell sums and a sample. */
final class SparkCellAggregator implements CellAggregator {
    /** Exceeds a permutation test's sample size, since a test skips faces that share a photo or lack its attribute. */
    private static final int TARGET_SAMPLE_SIZE = 100_000;

    private final Eigenfaces eigenfaces;
    private final Coverage coverage;
    private final DistinctSampler sampler;
    private final JavaRDD<SerializedGeoFace> faces;
    private final List<GeoFace> sample;

    SparkCellAggregator(
            JavaRDD<SerializedGeoFace> allFaces,
            Eigenfaces eigenfaces,
            Intake intake,
            Scale scale,
            int minFaceCount,
            long seed) {
        KeyedVectorSums<Cell> counts = sumOnCluster(
                allFaces,
                1,
                scale,
                List.of(),
                (cellScale, cells) ->
                        (face, sums) -> sums.getOrCreate(cellScale.cellOf(face)).addOneHot(1, 0));
        this.eigenfaces = eigenfaces;
        this.coverage = new Coverage(
                        intake,
                        Math.round(counts.computeTotal().totalWeight()),
                        scale,
                        minFaceCount,
                        CellMap.of("faces", counts.filterByMinWeight(minFaceCount), sum -> sum.totalWeight()))
                .requireMappedFaces();
        this.sampler = new DistinctSampler(seed);
        Set<Cell> unsuppressedCells = new HashSet<>(coverage.counts().values().keySet());
        this.faces = allFaces.filter(face -> unsuppressedCells.contains(scale.cellOf(face.toGeoFace())));
        double samplingRate = (double) TARGET_SAMPLE_SIZE / coverage.mappedFaceCount();
        // Deduplication keeps each person's smallest id, which biases the high bits. The low bits remain uniform.
        this.sample = faces.filter(face -> (face.id & 0xFFFFFFFFL) * 0x1p-32 < samplingRate).collect().stream()
                .sorted(Comparator.comparingLong(face -> face.id))
                .map(SerializedGeoFace::toGeoFace)
                .toList();
    }

    @Override
    public KeyedVectorSums<Cell> sumByCell(String task, int length, CellAccumulatorFactory accumulatorFactory) {
        return sumOnCluster(
                faces,
                length,
                coverage.scale(),
                List.copyOf(coverage.counts().values().keySet()),
                accumulatorFactory);
    }

    private static KeyedVectorSums<Cell> sumOnCluster(
            JavaRDD<SerializedGeoFace> faces,
            int length,
            Scale scale,
            List<Cell> cells,
            CellAccumulatorFactory accumulatorFactory) {
        KeyedVectorSums<Cell> total = new KeyedVectorSums<>(length);
        faces.mapPartitionsToPair(partition -> {
                    KeyedVectorSums<Cell> partialSums = new KeyedVectorSums<>(length);
                    BiConsumer<GeoFace, KeyedVectorSums<Cell>> accumulator =
                            accumulatorFactory.createAccumulator(scale, cells);
                    partition.forEachRemaining(face -> accumulator.accept(face.toGeoFace(), partialSums));
                    return partialSums.filterByMinWeight(0).entrySet().stream()
                            .map(sum -> new Tuple2<>(
                                    new Tuple2<>(
                                            sum.getKey().row(), sum.getKey().column()),
                                    sum.getValue()))
                            .iterator();
                })
                .reduceByKey((left, right) -> left.merge(right))
                .collect()
                .forEach(sum -> total.getOrCreate(
                                new Cell(scale.cell(), sum._1()._1(), sum._1()._2()))
                        .merge(sum._2()));
        return total;
    }

    /** Counts a numeric column on the sample only, because nearly all of its values are distinct. */
    @Override
    public Map<String, Long> countValues(String column) {
        Map<String, Long> sampled = GeoFace.values(sample, column);
        return NumberParser.isNumericColumn(List.copyOf(sampled.keySet()))
                ? sampled
                : faces.flatMap(face -> face.toGeoFace().column(column).stream().iterator())
                        .countByValue();
    }

    @Override
    public Eigenfaces eigenfaces() {
        return eigenfaces;
    }

    @Override
    public Coverage coverage() {
        return coverage;
    }

    @Override
    public List<GeoFace> mappedFaces() {
        return sample;
    }

    @Override
    public DistinctSampler sampler() {
        return sampler;
    }
}
