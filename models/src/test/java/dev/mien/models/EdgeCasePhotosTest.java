package dev.mien.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mien.core.image.Eyes;
import dev.mien.core.image.Face;
import dev.mien.core.image.Point;
import dev.mien.features.photo.Photo;
import dev.mien.features.photo.PhotoException;
import dev.mien.features.photo.PhotoException.Reason;
import dev.mien.testing.TestData;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Reads many encodings of one portrait, two montages and some corrupt files, from a path, bytes and a stream. */
class EdgeCasePhotosTest {
    private static final Map<String, Reason> REASONS_BY_NOTE = Map.of(
            "error: empty", Reason.EMPTY,
            "error: truncated", Reason.TRUNCATED,
            "error: not an image", Reason.NOT_AN_IMAGE,
            "error: over the pixel limit", Reason.TOO_LARGE);

    @TestFactory
    List<DynamicTest> everyFileYieldsExpectedFacesOrError() throws IOException {
        Path expected = TestData.resolvePath("photos/expected.csv");
        try (CSVParser rows = CSVParser.parse(
                expected,
                StandardCharsets.UTF_8,
                CSVFormat.DEFAULT.builder().setHeader().get())) {
            return rows.stream()
                    .map(row -> DynamicTest.dynamicTest(
                            row.get("file"),
                            () -> assertExpectedOutcome(findFile(expected.getParent(), row.get("file")), row)))
                    .toList();
        }
    }

    /** Finds a file by listing the directory, because a non-ASCII name cannot be encoded in the POSIX locale. */
    private static Path findFile(Path directory, String name) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.filter(
                            file -> stripNonAscii(file.getFileName().toString()).equals(stripNonAscii(name)))
                    .findFirst()
                    .orElseThrow();
        }
    }

    private static String stripNonAscii(String name) {
        return name.replaceAll("[^\\w.]", "");
    }

    private static void assertExpectedOutcome(Path file, CSVRecord row) throws Exception {
        byte[] bytes = Files.readAllBytes(file);
        List<Callable<Photo>> readers = List.of(
                () -> Photo.read(file),
                () -> Photo.read(bytes, file.toString()),
                () -> Photo.read(new ByteArrayInputStream(bytes), file.toString()));
        for (Callable<Photo> reader : readers) {
            if (REASONS_BY_NOTE.containsKey(row.get("note"))) {
                assertThatThrownBy(reader::call)
                        .hasMessageStartingWith(file.toString())
                        .isInstanceOfSatisfying(
                                PhotoException.class,
                                e -> assertThat(e.reason()).isEqualTo(REASONS_BY_NOTE.get(row.get("note"))));
            } else {
                assertExpectedFaces(BundledDetector.detector().detect(reader.call()), row);
            }
        }
    }

    private static void assertExpectedFaces(List<Face> faces, CSVRecord row) {
        assertThat(faces).hasSize(Integer.parseInt(row.get("faces")));
        if (!faces.isEmpty()) {
            Eyes eyes = new Eyes(parsePoint(row, "left_eye"), parsePoint(row, "right_eye"));
            assertThat(faces.get(0).eyes().left().distanceTo(eyes.left())).isLessThan(0.15 * eyes.distance());
            assertThat(faces.get(0).eyes().right().distanceTo(eyes.right())).isLessThan(0.15 * eyes.distance());
        }
    }

    private static Point parsePoint(CSVRecord row, String name) {
        return new Point(Double.parseDouble(row.get(name + "_x")), Double.parseDouble(row.get(name + "_y")));
    }
}
