package dev.mien.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mien.testing.TestData;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GeoCommandTest {
    @TempDir
    Path directory;

    @Test
    void mapsEstimatedAttributeOverCustomRegions() throws IOException {
        Path labels = TestData.resolvePath("congress/labels.csv");
        List<String> lines = Files.readAllLines(labels);
        Stream<String> rows = Stream.of(",CA,", ",NY,")
                .flatMap(state ->
                        lines.stream().filter(line -> line.contains(state)).limit(36))
                .map(line -> labels.toAbsolutePath().resolveSibling("images") + line.substring("images".length()));
        Path csvFile = Files.write(
                directory.resolve("some.csv"),
                Stream.concat(Stream.of(lines.get(0), "missing.jpg,,,,,1,1"), rows)
                        .toList());
        Path outlines = Files.writeString(directory.resolve("coasts.geojson"), """
                {"type": "Feature", "properties": {"title": "Pacific"},
                 "geometry": {"type": "Polygon", "coordinates": [[[-130,30], [-110,30], [-110,50], [-130,50]]]}}""");

        MainTest.CommandResult result = MainTest.runCommand(
                "geo",
                csvFile,
                "--out",
                directory.resolve("page.html"),
                "--csv",
                directory.resolve("numbers.csv"),
                "--attributes",
                "gender",
                "--estimate",
                "age,mouth_open",
                "--outlines",
                outlines,
                "--outline-name",
                "title");

        assertThat(result.exitStatus()).isEqualTo(1);
        assertThat(result.err()).contains("missing.jpg does not exist");
        assertThat(result.out()).contains("from 73 photos; unreadable photos: 1");
        assertThat(directory.resolve("page.html"))
                .content(StandardCharsets.UTF_8)
                .contains("apparent age by state", "<dt>estimated mouth open</dt>");
        Map<String, Double> pacific = Files.readAllLines(directory.resolve("numbers.csv")).stream()
                .filter(line -> line.startsWith("coasts,Pacific,"))
                .map(line -> line.split(","))
                .collect(Collectors.toMap(cells -> cells[6], cells -> Double.parseDouble(cells[7])));
        assertThat(pacific.get("faces")).isBetween(25.0, 36.0);
        assertThat(pacific.get("apparent age: faces")).isEqualTo(pacific.get("faces"));
    }

    @Test
    void eightyPhotosOfEightUnnamedPeopleYieldNoReport() throws IOException {
        Path photos = TestData.resolvePath("orl").toAbsolutePath();
        Stream<String> rows = IntStream.range(0, 80)
                .mapToObj(i -> photos.resolve("s%d/%d.png".formatted(1 + i / 10, 1 + i % 10)) + ",38.9,-77.03");
        Path csvFile = Files.write(
                directory.resolve("unnamed.csv"),
                Stream.concat(Stream.of("file,latitude,longitude"), rows).toList());

        MainTest.CommandResult result = MainTest.runCommand("geo", csvFile, "--out", directory.resolve("page.html"));

        assertThat(result.err()).contains("requires at least 20 faces", "duplicates of a person");
        assertThat(directory.resolve("page.html")).doesNotExist();
    }

    @Test
    void invalidOptionsAreRejectedBeforeReadingPhotos() throws IOException {
        Path csvFile = Files.writeString(directory.resolve("photos.csv"), "file,latitude,longitude\na.jpg,1,1\n");
        Path reportFile = directory.resolve("page.html");

        assertThat(MainTest.runCommand("geo", csvFile, "--out", csvFile).exitStatus())
                .isEqualTo(2);
        assertThat(MainTest.runCommand("geo", csvFile, "--out", reportFile, "--min-faces", 5)
                        .exitStatus())
                .isEqualTo(2);
        assertThat(MainTest.runCommand("geo", csvFile, "--out", reportFile, "--cell", 0)
                        .exitStatus())
                .isEqualTo(2);
        assertThat(MainTest.runCommand("geo", csvFile, "--out", reportFile, "--attributes", "hat")
                        .err())
                .startsWith("No photo has a column \"hat\"");
        assertThat(reportFile).doesNotExist();
    }
}
