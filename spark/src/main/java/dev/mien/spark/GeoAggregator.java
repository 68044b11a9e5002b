package dev.mien.spark;

import dev.mien.applications.FaceModel;
import dev.mien.applications.geo.extract.GeoExtractor;
import dev.mien.applications.geo.faces.Eigenfaces;
import dev.mien.applications.geo.faces.Intake;
import dev.mien.applications.geo.survey.Scale;
import dev.mien.applications.internal.geo.AttributeEstimators;
import dev.mien.applications.internal.geo.GeoOptions;
import dev.mien.applications.internal.geo.TagHistograms;
import dev.mien.core.math.LinearMap;
import dev.mien.core.math.Pca;
import dev.mien.features.detect.FaceDetector;
import dev.mien.features.photo.Place;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.storage.StorageLevel;

/**
 * Computes the additive statistics of the geo-facial analysis over a DataFrame of photos. Instances are immutable.
 *
 * <pre>{@code
 * GeoAggregator aggregator = GeoAggregator.builder(detector).attribute("age", ageModel).build();
 * try (GeoAggregates aggregates = aggregator.aggregate(photos)) {
 *     aggregates.report().build().writeHtml(reportFile);
 * }
 * }</pre>
 *
 * <p>Faces are filtered as in {@link GeoExtractor}, and deduplicated by person and by image. The eigenfaces are
 * computed from all remaining faces.
 */
public final class GeoAggregator {
    private final FaceDetector detector;
    private final Map<String, FaceModel> models;
    private final List<String> attributes;
    private final List<String> regions;
    private final GeoOptions options;

    private GeoAggregator(Builder builder) {
        this.detector = builder.detector;
        this.models = new LinkedHashMap<>(builder.models);
        this.attributes = builder.attributes;
        this.regions = builder.regions;
        this.options = builder.options;
    }

    /**
     * Creates a builder. By default the scale is selected from the data, and a cell requires 20 faces.
     *
     * @param detector the face detector
     * @return a new builder
     */
    public static Builder builder(FaceDetector detector) {
        return new Builder(detector);
    }

    /**
     * Extracts the faces, and persists them on the cluster until the result is closed. An invalid photo does not fail
     * the job, and is counted in {@code coverage().intake()}.
     *
     * @param photos rows with the columns {@code path} and {@code content}, and optionally {@code latitude} and
     * {@code longitude} in degrees, {@code person} and an array of {@code tags}. Null coordinates fall back to EXIF.
     * Coordinate, hemisphere and person columns are recognized by the same names as in a CSV file
     * @return the aggregates, which the caller must close
     * @throws IllegalArgumentException if a column is absent or has the wrong type, if a path is null or duplicated, or
     *     if no cell reaches the minimum face count
     */
    public GeoAggregates aggregate(Dataset<?> photos) {
        AttributeEstimators estimators = GeoRowExtractor.createEstimators(models, model -> model);
        estimators.checkDisjointFrom(attributes, regions);
        SparkContext context = photos.sparkSession().sparkContext();
        Map<String, BroadcastModel<FaceModel>> broadcastModels = new LinkedHashMap<>();
        models.forEach(
                (name, model) -> broadcastModels.put(name, new BroadcastModel<>(context, FaceModel.class, model)));
        JavaPairRDD<GeoExtractionSummary, SerializedGeoFace[]> photoResults = new GeoRowExtractor(
                        new BroadcastModel<>(context, FaceDetector.class, detector),
                        broadcastModels,
                        attributes,
                        regions,
                        options)
                .extractFaces(photos)
                .persist(StorageLevel.DISK_ONLY());
        try {
            GeoExtractionSummary summary = photoResults
                    .keys()
                    .treeAggregate(
                            new GeoExtractionSummary(), GeoExtractionSummary::merge, GeoExtractionSummary::merge);
            return buildAggregates(
                    photoResults.values().flatMap(faces -> Arrays.asList(faces).iterator()),
                    summary,
                    estimators.names());
        } finally {
            photoResults.unpersist(false);
        }
    }

    private GeoAggregates buildAggregates(
            JavaRDD<SerializedGeoFace> extractedFaces, GeoExtractionSummary summary, List<String> estimatedAttributes) {
        long[] ids = GeoPreprocessor.findCanonicalIds(extractedFaces);
        Intake intake = summary.toIntake(ids.length);
        intake.requireMinFaceCount(ids.length);
        Broadcast<long[]> canonicalIds =
                JavaSparkContext.fromSparkContext(extractedFaces.context()).broadcast(ids);
        JavaRDD<SerializedGeoFace> canonicalFaces =
                extractedFaces.filter(face -> Arrays.binarySearch(canonicalIds.value(), face.id) >= 0);
        Pca pca = GeoPreprocessor.computePca(canonicalFaces, Eigenfaces.chooseCount(ids.length));
        BroadcastModel<LinearMap> projection =
                new BroadcastModel<>(extractedFaces.context(), LinearMap.class, pca.projection());
        // Partition by id, so that a recomputed partition contains the same faces.
        JavaRDD<SerializedGeoFace> faces = canonicalFaces
                .map(face -> face.project(projection.get()))
                .keyBy(face -> face.id)
                .partitionBy(new HashPartitioner(extractedFaces.context().defaultParallelism()))
                .values()
                .persist(StorageLevel.MEMORY_AND_DISK());
        try {
            return new GeoAggregates(
                    faces,
                    new SparkCellAggregator(
                            faces,
                            Eigenfaces.of(pca),
                            intake,
                            options.resolveScale(() -> collectLocations(faces)),
                            options.minFaceCount(),
                            options.seed()),
                    Stream.concat(attributes.stream(), estimatedAttributes.stream())
                            .toList(),
                    regions,
                    summary.tags.computeStatistics(
                            faces.flatMap(face ->
                                            TagHistograms.streamTags(face.tags).iterator())
                                    .countByValue(),
                            options.minFaceCount()));
        } catch (RuntimeException e) {
            faces.unpersist(false);
            throw e;
        }
    }

    private static List<Place> collectLocations(JavaRDD<SerializedGeoFace> faces) {
        List<double[]> locations = faces.map(face -> face.toGeoFace().place())
                .map(location -> new double[] {location.latitude(), location.longitude()})
                .collect();
        return locations.stream()
                .map(location -> new Place(location[0], location[1]))
                .toList();
    }

    /** A builder of {@link GeoAggregator} instances. */
    public static final class Builder {
        private final FaceDetector detector;
        private final Map<String, FaceModel> models = new LinkedHashMap<>();
        private List<String> attributes = List.of();
        private List<String> regions = List.of();
        private GeoOptions options = GeoOptions.DEFAULTS;

        private Builder(FaceDetector detector) {
            this.detector = Objects.requireNonNull(detector, "detector");
        }

        /**
         * Adds an attribute that a model predicts for each face: a classifier's top label, or a regressor's estimate.
         *
         * @param name the attribute name
         * @param model a classifier, a regressor or a powerset, which is named as in {@link GeoExtractor}
         * @return this builder
         */
        public Builder attribute(String name, FaceModel model) {
            models.put(Objects.requireNonNull(name, "name"), Objects.requireNonNull(model, "model"));
            return this;
        }

        /**
         * Sets the columns that contain attributes of a photo's subject.
         *
         * @param names the column names; none by default
         * @return this builder
         */
        public Builder attributeCols(String... names) {
            attributes = List.of(names);
            return this;
        }

        /**
         * Sets the columns that contain region names. They are used only through {@link GeoAggregates#collect}.
         *
         * @param names the column names; none by default
         * @return this builder
         */
        public Builder regionCols(String... names) {
            regions = List.of(names);
            return this;
        }

        /**
         * Sets whether each photo is a tight crop of one face.
         *
         * @param value true to skip face detection; the default is false
         * @return this builder
         */
        public Builder cropped(boolean value) {
            options = options.withCropped(value);
            return this;
        }

        /**
         * Sets the spatial resolution of the maps.
         *
         * @param value the scale; by default it is selected from the locations of the faces
         * @return this builder
         */
        public Builder scale(Scale value) {
            options = options.withScale(value);
            return this;
        }

        /**
         * Sets the minimum number of faces below which a cell, a tag or a value in a cell is suppressed.
         *
         * @param count at least 20, which is the default
         * @return this builder
         * @throws IllegalArgumentException if {@code count} is less than 20
         */
        public Builder minFaces(int count) {
            options = options.withMinFaceCount(count);
            return this;
        }

        /**
         * Sets the random seed of the frontal filter, of the choice of one face per person, and of permutation tests.
         *
         * @param value the seed; the default is 0
         * @return this builder
         */
        public Builder seed(long value) {
            options = options.withSeed(value);
            return this;
        }

        /** {@return an immutable aggregator with the current options} */
        public GeoAggregator build() {
            return new GeoAggregator(this);
        }
    }
}
