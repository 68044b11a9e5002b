package dev.mien.examples;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.mien.core.image.Box;
import dev.mien.core.image.Eyes;
import dev.mien.core.image.Face;
import dev.mien.core.image.Image;
import dev.mien.core.image.Point;
import dev.mien.core.image.Similarity;
import dev.mien.features.photo.Photo;
import dev.mien.features.photo.Png;
import dev.mien.features.photo.Rendering;
import dev.mien.testing.Portrait;
import dev.mien.testing.TestData;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class DescribeCommandTest {
    private static final Map<String, String> ERROR_PATTERN_BY_NOTE = Map.of(
            "error: empty", "is empty",
            "error: truncated", "is cut short",
            "error: damaged or truncated", "is (damaged|cut short)",
            "error: not an image", "is not an image",
            "error: over the pixel limit", "is too large");

    @TempDir
    Path directory;

    @TestFactory
    Stream<DynamicTest> photosMatchExpectedCsv() throws IOException {
        return createTests("photos");
    }

    @TestFactory
    Stream<DynamicTest> hardPhotosMatchExpectedCsv() throws IOException {
        return createTests("hard-photos");
    }

    @Test
    void textListsQualityDefects() throws IOException {
        Path file = directory.resolve("small.png");
        Image thumbnail = Photo.read(Portrait.readJpeg(), "portrait")
                .render(new Similarity(4, 0, 0, 0), 75, 65, Rendering.COLOUR);
        Png.write(file, Png.toBufferedImage(thumbnail));

        assertThat(MainTest.runCommand("describe", file).out()).containsPattern("% \\[.*low resolution.*]");
        assertThat(MainTest.runCommand("describe", "--json", file).out()).contains("\"low_resolution\"");
    }

    @Test
    void annotationKeepsResolutionOfSmallFacesAndOmitsTheirLandmarks() throws IOException {
        Path file = Path.of("crowd.jpg");
        Photo photo = Photo.of(Image.gray(2000, 100, new byte[2000 * 100]));
        Face face = new Face(new Box(40, 40, 20, 20), new Eyes(new Point(46, 48), new Point(54, 48)), 1);

        new AnnotationRenderer(directory, List.of(file)).renderFaces(file, photo, List.of(face));

        BufferedImage image = ImageIO.read(directory.resolve("crowd.faces.png").toFile());
        assertThat(image.getWidth()).isEqualTo(2000);
        assertThat(image.getRGB(50, 40)).isEqualTo(Color.GREEN.getRGB());
        assertThat(image.getRGB(42, 42, 16, 16, null, 0, 16)).containsOnly(Color.BLACK.getRGB());
    }

    /** Describes a dataset's directory once, and creates one test for each row of its {@code expected.csv}. */
    private static Stream<DynamicTest> createTests(String datasetName) throws IOException {
        Path csvFile = TestData.resolvePath(datasetName + "/expected.csv");
        Map<String, JsonObject> resultByName = MainTest.runCommand("describe", "--json", csvFile.getParent())
                .out()
                .lines()
                .map(line -> JsonParser.parseString(line).getAsJsonObject())
                .collect(Collectors.toMap(
                        result -> toAsciiName(result.get("file").getAsString()), result -> result));
        List<String[]> rows = Files.readAllLines(csvFile).stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .toList();
        assertThat(resultByName.keySet())
                .containsExactlyInAnyOrderElementsOf(
                        rows.stream().map(row -> toAsciiName(row[0])).toList());
        return rows.stream()
                .map(row -> DynamicTest.dynamicTest(
                        row[0], () -> assertMatchesRow(resultByName.get(toAsciiName(row[0])), row)));
    }

    /** Removes the directory, and the characters that the POSIX locale cannot decode. */
    private static String toAsciiName(String path) {
        return path.replaceAll(".*[/\\\\]|[^\\w.]", "");
    }

    /**
     * The columns are the file, the face count (empty for an error), the first face's eye coordinates if known, and a
     * note, which gives the cause of an error.
     */
    private static void assertMatchesRow(JsonObject result, String[] row) {
        if (row[1].isEmpty()) {
            assertThat(result.keySet()).as(row[0]).containsExactly("file", "error");
            assertThat(result.get("error").getAsString())
                    .contains(row[0])
                    .containsPattern(Objects.requireNonNull(ERROR_PATTERN_BY_NOTE.get(row[6]), row[6]));
            return;
        }
        assertThat(result.get("error")).as(row[0]).isNull();
        JsonArray faces = result.getAsJsonArray("faces");
        assertThat(faces).as(row[0]).hasSize(Integer.parseInt(row[1]));
        if (!row[2].isEmpty()) {
            Point left = new Point(Double.parseDouble(row[2]), Double.parseDouble(row[3]));
            Point right = new Point(Double.parseDouble(row[4]), Double.parseDouble(row[5]));
            JsonObject face = faces.get(0).getAsJsonObject();
            double tolerance = 0.15 * left.distanceTo(right);
            assertThat(parsePoint(face, "left_eye").distanceTo(left)).as(row[0]).isLessThan(tolerance);
            assertThat(parsePoint(face, "right_eye").distanceTo(right))
                    .as(row[0])
                    .isLessThan(tolerance);
        }
    }

    private static Point parsePoint(JsonObject face, String key) {
        JsonArray coordinates = face.getAsJsonArray(key);
        return new Point(coordinates.get(0).getAsDouble(), coordinates.get(1).getAsDouble());
    }
}
