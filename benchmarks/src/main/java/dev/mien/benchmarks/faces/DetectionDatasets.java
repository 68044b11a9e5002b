package dev.mien.benchmarks.faces;

import dev.mien.benchmarks.harness.BenchmarkInputs;
import dev.mien.core.image.Box;
import dev.mien.core.image.Eyes;
import dev.mien.core.image.Landmarks;
import dev.mien.core.image.Point;
import dev.mien.core.image.Similarity;
import dev.mien.features.photo.Photo;
import dev.mien.features.photo.Rendering;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads the landmark annotations and negative examples of the detection data sets. */
record DetectionDatasets(BenchmarkInputs inputs) {
    /** Below this fraction of its height, a congress portrait contains only clothing, flags and furniture. */
    private static final double TORSO_TOP_FRACTION = 0.62;

    /** The record of one photo in a {@code labels.csv} file. */
    record Row(Path file, CSVRecord columns) {
        Eyes eyes() {
            return new Eyes(parsePoint("left_eye"), parsePoint("right_eye"));
        }

        Landmarks landmarks() {
            return new Landmarks(eyes(), parsePoint("nose"), parsePoint("left_mouth"), parsePoint("right_mouth"));
        }

        boolean isProfile() {
            return columns.isMapped("pose") && columns.get("pose").endsWith("profile");
        }

        private Point parsePoint(String columnPrefix) {
            return new Point(
                    Double.parseDouble(columns.get(columnPrefix + "_x")),
                    Double.parseDouble(columns.get(columnPrefix + "_y")));
        }
    }

    List<Row> readRows(String datasetName) throws IOException {
        Path labelsFile = inputs.resolveData(datasetName + "/labels.csv");
        CSVFormat format = CSVFormat.DEFAULT.builder().setHeader().get();
        try (CSVParser parser = CSVParser.parse(labelsFile, StandardCharsets.UTF_8, format)) {
            return parser.stream()
                    .map(row -> new Row(labelsFile.resolveSibling(row.get("file")), row))
                    .toList();
        }
    }

    List<Row> readRows(String datasetName, String column, String value) throws IOException {
        return readRows(datasetName).stream()
                .filter(row -> row.columns().get(column).equals(value))
                .toList();
    }

    /** Crops faceless regions of congress portraits. The {@code maybe_in_lfw} column separates test from training. */
    List<Photo> cropTorsos(boolean forTesting, int maxCount) throws IOException {
        List<Row> rows = readRows("congress", "maybe_in_lfw", forTesting ? "yes" : "no");
        return inputs.createBatch().map("Cropping portraits", rows.subList(0, Math.min(maxCount, rows.size())), row -> {
            Photo photo = Photo.read(row.file());
            int top = (int) (TORSO_TOP_FRACTION * photo.height());
            return Photo.of(
                    photo.render(new Similarity(1, 0, 0, top), photo.width(), photo.height() - top, Rendering.COLOUR));
        });
    }

    /** Returns the labeled boxes of each image of a split, in file order. A background has none. */
    Map<Path, List<Box>> readBoxes(String datasetName, String split) throws IOException {
        Map<Path, List<Box>> boxesByFile = new LinkedHashMap<>();
        for (Row row : readRows(datasetName, "split", split)) {
            List<Box> boxes = boxesByFile.computeIfAbsent(row.file(), unused -> new ArrayList<>());
            if (row.columns().isMapped("width")) {
                double[] values = Stream.of("x", "y", "width", "height")
                        .mapToDouble(column -> Double.parseDouble(row.columns().get(column)))
                        .toArray();
                if (values[2] > 0 && values[3] > 0) {
                    boxes.add(new Box(values[0], values[1], values[2], values[3]));
                }
            }
        }
        return boxesByFile;
    }
}
