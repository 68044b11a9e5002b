package dev.mien.spark;

import dev.mien.applications.geo.faces.Eigenfaces;
import dev.mien.applications.internal.dataset.IdentityModel;
import dev.mien.applications.internal.geo.GeoDuplicateFilter;
import dev.mien.applications.internal.geo.GeoPersonFilter;
import dev.mien.applications.internal.geo.math.SpatialBisection;
import dev.mien.core.batch.Batch;
import dev.mien.core.internal.math.MeanAccumulator;
import dev.mien.core.math.Pca;
import dev.mien.core.math.PcaSketch;
import dev.mien.features.photo.Place;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;
import scala.Tuple3;

/** The distributed passes that precede aggregation by cell: deduplication and PCA. */
final class GeoPreprocessor {
    private GeoPreprocessor() {}

    /** Returns the sorted ids of one face per person and per near-duplicate image. Shuffles no masked pixels. */
    static long[] findCanonicalIds(JavaRDD<SerializedGeoFace> faces) {
        JavaRDD<SerializedGeoFace> onePerPerson = faces.map(SerializedGeoFace::withoutPixels)
                .keyBy(face -> face.person.isEmpty() ? "#" + face.id : "@" + face.person)
                .reduceByKey((left, right) -> left.id < right.id ? left : right)
                .values();
        JavaRDD<SerializedGeoFace> distinctImages =
                removeDuplicateImages(onePerPerson).persist(StorageLevel.MEMORY_AND_DISK());
        try {
            return removeRepeatedPeople(distinctImages).map(face -> face.id).collect().stream()
                    .mapToLong(id -> id)
                    .sorted()
                    .toArray();
        } finally {
            distinctImages.unpersist(false);
        }
    }

    private static JavaRDD<SerializedGeoFace> removeDuplicateImages(JavaRDD<SerializedGeoFace> faces) {
        double[] bandStarts =
                GeoDuplicateFilter.partitionByLatitude(
                                faces.map(face -> face.latitude).collect(), latitude -> latitude)
                        .stream()
                        .mapToDouble(band -> band.get(0))
                        .distinct()
                        .toArray();
        return faces.groupBy(
                        face -> Math.abs(Arrays.binarySearch(bandStarts, Math.nextUp(face.latitude)) + 1),
                        Math.max(1, bandStarts.length))
                .flatMap(band -> GeoDuplicateFilter.removeDuplicates(
                                sortById(band._2()),
                                face -> face.latitude,
                                SerializedGeoFace::thumbnail,
                                Batch.serial())
                        .iterator());
    }

    /** The driver assigns the faces to tasks by location, and each task compares its faces' embeddings. */
    private static JavaRDD<SerializedGeoFace> removeRepeatedPeople(JavaRDD<SerializedGeoFace> faces) {
        List<Tuple3<Long, Double, Double>> locations =
                faces.map(face -> new Tuple3<>(face.id, face.latitude, face.longitude)).collect().stream()
                        .sorted(Comparator.comparing(location -> location._1()))
                        .toList();
        long[] ids = locations.stream().mapToLong(location -> location._1()).toArray();
        List<List<Tuple3<Long, Double, Double>>> tasks = SpatialBisection.partition(
                locations, location -> new Place(location._2(), location._3()), GeoPersonFilter.MAX_TASK_SIZE);
        int[] taskIndices = new int[ids.length];
        for (int taskIndex = 0; taskIndex < tasks.size(); taskIndex++) {
            for (Tuple3<Long, Double, Double> location : tasks.get(taskIndex)) {
                taskIndices[Arrays.binarySearch(ids, location._1())] = taskIndex;
            }
        }
        Broadcast<Tuple2<long[], int[]>> assignment =
                JavaSparkContext.fromSparkContext(faces.context()).broadcast(new Tuple2<>(ids, taskIndices));
        return faces.groupBy(
                        face -> assignment.value()
                                ._2()[Arrays.binarySearch(assignment.value()._1(), face.id)],
                        tasks.size())
                .flatMap(task -> GeoPersonFilter.removeRepeatedPeople(
                                sortById(task._2()),
                                SerializedGeoFace::toCandidate,
                                IdentityModel.findInstalled(),
                                Batch.serial())
                        .iterator());
    }

    private static List<SerializedGeoFace> sortById(Iterable<SerializedGeoFace> faces) {
        List<SerializedGeoFace> sorted = new ArrayList<>();
        faces.forEach(sorted::add);
        sorted.sort(Comparator.comparingLong(face -> face.id));
        return sorted;
    }

    /** Computes a randomized PCA of the faces' pixels, with one pass for the mean and one per sketch iteration. */
    static Pca computePca(JavaRDD<SerializedGeoFace> faces, int componentCount) {
        // A partition's sketch takes 25 MB regardless of its face count, so use one partition per core.
        JavaRDD<SerializedGeoFace> coalesced = faces.coalesce(faces.context().defaultParallelism());
        MeanAccumulator total = coalesced.treeAggregate(
                new MeanAccumulator(Eigenfaces.DIMENSION),
                (sum, face) -> {
                    sum.add(1, face.toPixelVector());
                    return sum;
                },
                MeanAccumulator::merge);
        PcaSketch sketch = runSketchPass(coalesced, PcaSketch.start(total.computeMean(), componentCount));
        while (!sketch.isLastPass()) {
            sketch = runSketchPass(coalesced, sketch.nextPass());
        }
        return sketch.finish();
    }

    private static PcaSketch runSketchPass(JavaRDD<SerializedGeoFace> faces, PcaSketch emptySketch) {
        BroadcastModel<PcaSketch> broadcast = new BroadcastModel<>(faces.context(), PcaSketch.class, emptySketch);
        return ModelSerializer.deserialize(
                PcaSketch.class,
                faces.mapPartitions(partition -> {
                            PcaSketch partialSketch = broadcast.get().emptyCopy();
                            partition.forEachRemaining(face -> partialSketch.add(face.toPixelVector()));
                            return List.of(ModelSerializer.serialize(partialSketch))
                                    .iterator();
                        })
                        .treeReduce((left, right) ->
                                ModelSerializer.serialize(ModelSerializer.deserialize(PcaSketch.class, left)
                                        .merge(ModelSerializer.deserialize(PcaSketch.class, right)))));
    }
}
