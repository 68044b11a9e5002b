package dev.mien.applications.geo;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.mien.applications.geo.faces.GeoFace;
import dev.mien.applications.geo.faces.GeoFaces;
import dev.mien.applications.geo.faces.Intake;
import dev.mien.applications.geo.faces.Omission;
import dev.mien.applications.geo.report.GeoReport;
import dev.mien.applications.geo.survey.Scale;
import dev.mien.core.batch.Batch;
import dev.mien.features.photo.Place;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GeoReportTest {
    private static final Place PARIS = new Place(48.86, 2.35);
    private static final Place ROME = new Place(41.9, 12.6);

    @TempDir
    Path directory;

    @Test
    void suppressedCellsAffectOnlyOmissionCount() throws IOException {
        List<GeoFace> background =
                SyntheticGeoFaces.createPacificGradient(500, 1).faces();
        List<List<String>> reports = new ArrayList<>();
        // One suppressed group is within the kernel radius of the mapped cells, and the other is far outside it.
        for (Place place : List.of(new Place(11, 179), PARIS)) {
            GeoFaces faces = SyntheticGeoFaces.concatenate(
                    Stream.of(background, SyntheticGeoFaces.createAt(place, 19, Map.of("hat", "yes"))));
            reports.add(writeFiles(GeoReport.builderWithMaps(
                            GeoAnalysis.builder().scale(Scale.PAPER).build(faces))
                    .build()));
        }

        assertThat(reports.get(0)).isEqualTo(reports.get(1));
        assertThat(reports.get(0).get(0)).contains("describes the photos that were collected, not the people");
    }

    @Test
    void outputIsIndependentOfThreadCount() throws IOException {
        GeoFaces faces = SyntheticGeoFaces.createPacificGradient(400, 1);
        List<String> tasks = new ArrayList<>();
        Batch serial = Batch.serial().withProgress((task, completed, total) -> tasks.add(task));

        assertThat(writeFiles(GeoReport.of(GeoAnalysis.builder().batch(serial).build(faces))))
                .isEqualTo(writeFiles(GeoReport.of(GeoAnalysis.of(faces))));
        assertThat(tasks).contains("Learning a dictionary", "Finding directions");
    }

    @Test
    void escapesUserTextAndReferencesNoExternalResource() throws IOException {
        String injection = "=1+1<script>\"%s";
        GeoFaces faces = SyntheticGeoFaces.concatenate(Stream.of(
                        SyntheticGeoFaces.createAt(
                                PARIS, 45, Map.of(injection, injection, "town" + injection, injection)),
                        SyntheticGeoFaces.createAt(ROME, 45, Map.of(injection, "b", "town" + injection, "b")),
                        SyntheticGeoFaces.createAt(
                                ROME, 3, Map.of(injection, "rare value", "town" + injection, "hamlet"))))
                .withAttributes(List.of(injection))
                .withRegions(List.of("town" + injection));

        List<String> files = writeFiles(GeoReport.of(GeoAnalysis.of(faces)));

        assertThat(files.get(0))
                .contains("=1+1&lt;script>")
                .doesNotContain("<script", "http:", "https:")
                .doesNotContainPattern("(href|src)=\"(?!#|data:)");
        assertThat(files.get(1)).contains("'=1+1").doesNotContainPattern("(?m)(^|,)\"?=");
        assertThat(parseFeatures(files.get(2)))
                .anyMatch(feature -> feature.getAsJsonObject("properties")
                        .get("name")
                        .getAsString()
                        .equals(injection));
        assertThat(files).noneMatch(file -> file.contains("rare value") || file.contains("hamlet"));
    }

    @Test
    void exportsCellBoundsAndValues() throws IOException {
        GeoFaces faces = SyntheticGeoFaces.concatenate(Stream.of(
                SyntheticGeoFaces.createAt(PARIS, 30, Map.of("hat", "yes")),
                SyntheticGeoFaces.createAt(PARIS, 20, Map.of("hat", "no"))));

        List<String> files =
                writeFiles(GeoReport.of(GeoAnalysis.builder().scale(Scale.PAPER).build(faces)));

        assertThat(files.get(1).lines())
                .contains(
                        "cell,,0,45,5,50,faces,50",
                        "cell,,0,45,5,50,hat: yes against no,0.142857",
                        "country,France,,,,,hat: share of no,0.4");
        assertThat(parseFeatures(files.get(2)).get(0).get("geometry"))
                .isEqualTo(JsonParser.parseString(
                        "{type: MultiPolygon, coordinates: [[[[0,45],[5,45],[5,50],[0,50],[0,45]]]]}"));
    }

    @ParameterizedTest
    @CsvSource({"1, 37", "15, 285", "0, 40"})
    void rareOrUniversalValueIsInNoOutput(int femaleCount, int maleCount) throws IOException {
        GeoFaces faces = SyntheticGeoFaces.concatenate(Stream.of(
                        SyntheticGeoFaces.createAt(PARIS, femaleCount, Map.of("gender", "female")),
                        SyntheticGeoFaces.createAt(PARIS, maleCount, Map.of("gender", "male"))))
                .withAttributes(List.of("gender"));

        List<String> files =
                writeFiles(GeoReport.builderWithMaps(GeoAnalysis.of(faces)).build());

        assertThat(files.get(0)).contains("<dt>gender</dt>");
        assertThat(files).noneMatch(file -> file.contains("(other)") || file.contains("male"));
    }

    @ParameterizedTest
    @CsvSource({"1, 0, false", "19, 20, false", "20, 20, true"})
    void regionIsSuppressedIfSubtractingCellIsolatesSmallGroup(int yesCount, int noCount, boolean expectedPublished)
            throws IOException {
        Place marseille = new Place(43.3, 5.4);
        GeoFaces faces = SyntheticGeoFaces.concatenate(Stream.of(
                SyntheticGeoFaces.createAt(PARIS, 30, Map.of("hat", "yes")),
                SyntheticGeoFaces.createAt(PARIS, 20, Map.of("hat", "no")),
                SyntheticGeoFaces.createAt(marseille, yesCount, Map.of("hat", "yes")),
                SyntheticGeoFaces.createAt(marseille, noCount, Map.of("hat", "no"))));

        String csv = writeFiles(GeoReport.builderWithMaps(
                                GeoAnalysis.builder().scale(Scale.PAPER).build(faces))
                        .build())
                .get(1);

        assertThat(csv).contains("cell,,0,45,5,50,hat: share of no,0.4");
        assertThat(Stream.of("France", "Western Europe", "Europe")
                        .map(region -> csv.contains("," + region + ",,,,,hat: share")))
                .containsOnly(expectedPublished);
    }

    @Test
    void regionMeanIsSuppressedIfSubtractingCellIsolatesOneValue() throws IOException {
        GeoFaces faces = SyntheticGeoFaces.concatenate(IntStream.rangeClosed(0, 21)
                .mapToObj(i -> SyntheticGeoFaces.createAt(
                        i < 21 ? PARIS : new Place(43.3, 5.4), 1, Map.of("hat", "" + (50 + i)))));

        String csv = writeFiles(GeoReport.builderWithMaps(
                                GeoAnalysis.builder().scale(Scale.PAPER).build(faces))
                        .build())
                .get(1);

        assertThat(csv.lines().filter(line -> line.contains("hat: mean")))
                .containsExactly("cell,,0,45,5,50,hat: mean,60");
    }

    @ParameterizedTest
    @CsvSource({"90, 0", "-90, 180", "0, -180"})
    void rendersMinFaceCountAtPolesAndAntimeridian(double latitude, double longitude) throws IOException {
        GeoFaces faces = SyntheticGeoFaces.of(SyntheticGeoFaces.createAt(new Place(latitude, longitude), 20, Map.of()));

        assertThat(writeFiles(GeoReport.of(GeoAnalysis.of(faces))).get(0))
                .contains(
                        "<h2>Too little data</h2>",
                        "<dt>Local average faces</dt>",
                        "<dt>Face clusters</dt>",
                        "<dt>Zones</dt>",
                        "<dt>Classification by region</dt>")
                .doesNotContainPattern("<h2>(?!Face locations|Too little data)")
                .doesNotContain("Significant, ")
                .doesNotContainPattern("[\">]NaN");
    }

    @Test
    void exportsOmissionsUnderStableNames() throws IOException {
        GeoFaces faces = SyntheticGeoFaces.of(SyntheticGeoFaces.createAt(PARIS, 20, Map.of()));
        Intake intake = new Intake(23, Map.of(Omission.UNREADABLE, 3L), List.of());
        GeoAnalysis analysis = GeoAnalysis.of(
                new GeoFaces(faces.eigenfaces(), faces.faces(), List.of(), List.of(), intake, List.of()));
        GeoReport report = GeoReport.builder(analysis.coverage()).build();

        List<String> files = writeFiles(report);

        assertThat(files.get(0)).contains("unreadable photos");
        assertThat(files.get(1).lines()).contains("left out,photos that could not be read,,,,,count,3");
        assertThat(report).hasToString("GeoReport[mappedFaces=20, cells=1]");
    }

    private static List<JsonObject> parseFeatures(String geoJson) {
        return JsonParser.parseString(geoJson).getAsJsonObject().getAsJsonArray("features").asList().stream()
                .map(JsonElement::getAsJsonObject)
                .toList();
    }

    /** Writes the report, and returns the contents of the HTML, CSV and GeoJSON files. */
    private List<String> writeFiles(GeoReport report) throws IOException {
        report.writeHtml(directory.resolve("report.html"));
        report.writeCsv(directory.resolve("report.csv"));
        report.writeGeoJson(directory.resolve("report.geojson"));
        return List.of(
                Files.readString(directory.resolve("report.html")),
                Files.readString(directory.resolve("report.csv")),
                Files.readString(directory.resolve("report.geojson")));
    }
}
