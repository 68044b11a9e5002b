package dev.mien.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mien.applications.dataset.Skipped;
import dev.mien.applications.geo.GeoAnalysis;
import dev.mien.applications.geo.attributes.AttributeMaps;
import dev.mien.applications.geo.extract.GeoExtractor;
import dev.mien.applications.geo.faces.Omission;
import dev.mien.applications.geo.photos.GeoPhoto;
import dev.mien.applications.geo.photos.GeoPhotos;
import dev.mien.applications.geo.sphere.Cell;
import dev.mien.applications.geo.survey.Coverage;
import dev.mien.applications.geo.survey.Scale;
import dev.mien.applications.geo.tags.TagStatistics;
import dev.mien.applications.internal.geo.TagHistograms;
import dev.mien.features.detect.FaceDetector;
import dev.mien.features.photo.Geotag;
import dev.mien.features.photo.Place;
import dev.mien.models.BundledDetector;
import dev.mien.models.Pretrained;
import dev.mien.testing.TestData;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The fixture has two locations of 60 people each, bright in the north and dark in the south, and a third location with
 * too few distinct people, whose cell must be suppressed.
 */
class GeoAggregatorTest {
    private static final String PHOTO_SCHEMA =
            "path string, content binary, latitude double, longitude double, person string,"
                    + " hat string, tags array<string>";
    private static final Place NORTH = new Place(52.5, 12.5);
    private static final Place SOUTH = new Place(-32.5, 22.5);
    private static final Place SPARSE_LOCATION = new Place(7.5, 102.5);
    private static final List<Row> ROWS = createRows();

    private static GeoAggregates sharedAggregates;

    private static List<Row> createRows() {
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < 60; i++) {
            rows.add(createRow("north" + i, SyntheticCrops.createPng(i, 0.7), NORTH, "n" + i, i < 40 ? "yes" : "no"));
            rows.add(createRow(
                    "south" + i, SyntheticCrops.createPng(100 + i, 0.3), SOUTH, "s" + i, i < 20 ? "Yes " : "no"));
        }
        for (int i = 0; i < 25; i++) {
            rows.add(createRow("copy" + i, SyntheticCrops.createPng(200, 0.5), SPARSE_LOCATION, "c" + i, "n/a"));
            rows.add(createRow(
                    "selfie" + i,
                    SyntheticCrops.createPng(300 + i, 0.5),
                    SPARSE_LOCATION,
                    i % 2 == 0 ? "One" : "one ",
                    null));
        }
        rows.add(createRow("file:/Zo\u00eb/bad.jpg", new byte[9], NORTH, null, null));
        rows.add(createRow("no-fix", SyntheticCrops.createPng(400, 0.5), new Place(0, 0), null, null));
        rows.add(RowFactory.create("nowhere", SyntheticCrops.createPng(401, 0.5), null, null, null, null, null));
        return rows;
    }

    private static Row createRow(String path, byte[] photo, Place location, String person, String hat) {
        return RowFactory.create(
                path,
                photo,
                location.latitude(),
                location.longitude(),
                person,
                hat,
                List.of(location.equals(NORTH) ? "Snow" : "sand"));
    }

    private static GeoAggregator.Builder createBuilder() {
        return GeoAggregator.builder(FaceDetector.haar())
                .cropped(true)
                .attributeCols("hat")
                .scale(Scale.PAPER);
    }

    @BeforeAll
    static void aggregatePhotos() {
        sharedAggregates = createBuilder()
                .build()
                .aggregate(LocalSpark.createDataFrame(PHOTO_SCHEMA, ROWS).repartition(3));
    }

    @AfterAll
    static void closeAggregates() {
        sharedAggregates.close();
    }

    @Test
    void countsOmissionsAndSuppressesSparseCell() {
        Coverage coverage = sharedAggregates.coverage();

        assertThat(coverage.intake().photos()).isEqualTo(173);
        assertThat(coverage.intake().omissions())
                .isEqualTo(Map.of(
                        Omission.UNREADABLE,
                        1L,
                        Omission.NO_POSITION,
                        1L,
                        Omission.ZERO_POSITION,
                        1L,
                        Omission.DUPLICATE,
                        48L));
        assertThat(coverage.intake().skipped())
                .filteredOn(Skipped::failed)
                .singleElement()
                .satisfies(skipped -> assertThat(skipped.reason()).contains("Zo\u00eb/bad.jpg"));
        assertThat(coverage.faces()).isEqualTo(122);
        assertThat(coverage.counts().values()).isEqualTo(Map.of(Cell.of(NORTH, 5), 60.0, Cell.of(SOUTH, 5), 60.0));
        assertThat(sharedAggregates.tags())
                .extracting(TagStatistics::tag)
                .containsExactly(TagHistograms.ALL_PHOTOS_TAG, "sand", "snow");
    }

    @Test
    void attributeMapsMatchPaperFormula() {
        AttributeMaps hats = sharedAggregates.attribute("hat");

        assertThat(hats.contrast("yes", "no").at(NORTH)).hasValue((40 - 20) / 80.0);
        assertThat(hats.share("yes").at(SOUTH)).hasValue(20 / 60.0);
        assertThat(hats.chance().isExceeded()).isTrue();
    }

    @Test
    void averagesAndEigenfacesMatchLocalAnalysis(@TempDir Path directory) throws IOException {
        List<GeoPhoto> photos = new ArrayList<>();
        for (Row row : ROWS.subList(0, 122)) {
            photos.add(new GeoPhoto(
                    Files.write(directory.resolve(row.getString(0)), row.<byte[]>getAs(1)),
                    Optional.of(new Geotag(row.getDouble(2), row.getDouble(3))),
                    Optional.of(row.getString(4)),
                    Set.of(),
                    Map.of()));
        }
        GeoAnalysis local = GeoAnalysis.builder()
                .scale(Scale.PAPER)
                .build(GeoExtractor.builder(FaceDetector.haar())
                        .cropped(true)
                        .build()
                        .extract(GeoPhotos.of(photos)));

        for (Place location : List.of(NORTH, SOUTH)) {
            assertThat(sharedAggregates
                            .localAverages()
                            .faces()
                            .get(Cell.of(location, 5))
                            .image()
                            .luminance())
                    .containsExactly(
                            local.localAverages()
                                    .faces()
                                    .get(Cell.of(location, 5))
                                    .image()
                                    .luminance(),
                            within(3f));
            assertThat(Math.abs(sharedAggregates
                            .eigenfaces(1)
                            .get(0)
                            .component()
                            .map()
                            .at(location)
                            .orElseThrow()))
                    .isCloseTo(
                            Math.abs(local.eigenfaces(1)
                                    .get(0)
                                    .component()
                                    .map()
                                    .at(location)
                                    .orElseThrow()),
                            within(1e-3));
        }
    }

    @Test
    void reportMatchesAnalysisOfCollectedFaces(@TempDir Path directory) throws IOException {
        Path reportFile = directory.resolve("report.html");

        sharedAggregates.report().build().writeHtml(reportFile);
        GeoAnalysis collectedAnalysis = GeoAnalysis.of(sharedAggregates.collect());

        GeoAnalysis paperScaleAnalysis = collectedAnalysis.at(Scale.PAPER);
        assertThat(sharedAggregates.coverage()).isEqualTo(paperScaleAnalysis.coverage());
        sharedAggregates
                .localAverages()
                .faces()
                .forEach((cell, face) -> assertThat(face.coefficients())
                        .containsExactly(
                                paperScaleAnalysis
                                        .localAverages()
                                        .faces()
                                        .get(cell)
                                        .coefficients(),
                                within(1e-4f)));
        assertThat(reportFile)
                .content(StandardCharsets.UTF_8)
                .contains("Local average faces", "Eigenfaces", "Percentage of", "snow")
                .doesNotContain("north1", "bad.jpg");
    }

    @Test
    void modelPredictionsBecomeAttribute(@TempDir Path directory) throws IOException {
        Dataset<Row> photos = LocalSpark.createDataFrame(PHOTO_SCHEMA, ROWS.subList(0, 44));
        Path reportFile = directory.resolve("report.html");

        GeoAggregator aggregator = GeoAggregator.builder(BundledDetector.detector())
                .attribute("age", Pretrained.age())
                .attributeCols("hat")
                .cropped(true)
                .build();
        try (GeoAggregates aggregates = aggregator.aggregate(photos)) {
            aggregates.report().build().writeHtml(reportFile);
        }

        // Each cell has a single value of "hat".
        assertThat(reportFile)
                .content(StandardCharsets.UTF_8)
                .containsIgnoringCase("Mean age")
                .contains("<dt>hat</dt>");
    }

    @Test
    void appliesHemispheresAndCountsUnnamedPeopleOnce() throws IOException {
        List<Row> rows = new ArrayList<>();
        for (int i = 1; i <= 25; i++) {
            byte[] photo = Files.readAllBytes(TestData.resolvePath("orl/s%d/%d.png".formatted(1 + i / 10, 1 + i % 10)));
            rows.add(RowFactory.create("unnamed" + i, photo, 33.9, "S", 18.4, "E", "unknown"));
            rows.add(RowFactory.create("named" + i, SyntheticCrops.createPng(i, 0.5), 40.7, "N", 74.0, "W", "p" + i));
        }
        Dataset<Row> photos = LocalSpark.createDataFrame(
                "path string, content binary, GPSLatitude double, GPSLatitudeRef string, GPSLongitude double,"
                        + " GPSLongitudeRef string, person_id string",
                rows);

        try (GeoAggregates aggregates = createBuilder().attributeCols().build().aggregate(photos)) {
            assertThat(aggregates.coverage().counts().values())
                    .isEqualTo(Map.of(Cell.of(new Place(40.7, -74), 5), 25.0));
            assertThat(aggregates.coverage().intake().count(Omission.DUPLICATE)).isGreaterThan(10);
        }
    }

    @Test
    void invalidInputIsRejectedWithCause() {
        Dataset<Row> photos = LocalSpark.createDataFrame(PHOTO_SCHEMA, ROWS.subList(0, 4));

        assertThatThrownBy(() -> createBuilder().build().aggregate(photos.union(photos)))
                .hasMessageContaining("Drop the duplicates");
        assertThatThrownBy(() -> createBuilder().build().aggregate(photos.drop("longitude")))
                .hasMessageContaining("both a latitude and a longitude");
        assertThatThrownBy(() -> createBuilder().build().aggregate(photos.withColumn("latitude", photos.col("hat"))))
                .hasMessageContaining("expected a numeric type");
        assertThatThrownBy(() -> createBuilder().build().aggregate(photos.drop("hat")))
                .hasMessageContaining("no column \"hat\"");
        assertThatThrownBy(() -> createBuilder().build().aggregate(photos))
                .hasMessageContaining("requires at least 20 faces, but 4 were usable");
    }
}
