package dev.mien.benchmarks.faces;

import dev.mien.benchmarks.faces.DetectionDatasets.Row;
import dev.mien.benchmarks.harness.BenchmarkInputs;
import dev.mien.benchmarks.harness.BenchmarkResults;
import dev.mien.core.image.Eyes;
import dev.mien.core.image.Point;
import dev.mien.core.image.Similarity;
import dev.mien.features.detect.FaceDetector;
import dev.mien.features.neural.OnnxNetwork;
import dev.mien.features.neural.YuNet;
import dev.mien.features.photo.Photo;
import dev.mien.features.photo.Rendering;
import dev.mien.models.BundledDetector;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** Measures the default detector on crowds, on images without a face, and on rotated photos. */
public final class WildDetectionAccuracy {
    private static final int ROTATED_PHOTO_COUNT = 300;
    private static final double MAX_EYE_ERROR = 0.1;

    private WildDetectionAccuracy() {}

    /** Runs the benchmark on the test splits, and YuNet beside it if {@code --models} is given. */
    public static void run(BenchmarkInputs inputs, BenchmarkResults results) throws IOException {
        DetectionDatasets data = new DetectionDatasets(inputs);
        addScores(results, "", BundledDetector.detector(), data);
        List<Row> lfw = data.readRows("lfw");
        List<Row> rows = IntStream.range(0, ROTATED_PHOTO_COUNT)
                .mapToObj(i -> lfw.get(i * lfw.size() / ROTATED_PHOTO_COUNT))
                .toList();
        results.add(
                        "rotated_found",
                        measureEyeAccuracy(inputs, rows, 1, 2, 3),
                        "LFW at 90, 180 and 270 degrees, with both eyes within 0.1 of their distance")
                .add("upright_found", measureEyeAccuracy(inputs, rows, 0), "the same photos upright");
        if (inputs.modelDirectory().isPresent()) {
            try (YuNet yuNet = YuNet.of(OnnxNetwork.read(inputs.resolveModel(DetectionAccuracy.YUNET_FILE)))) {
                addScores(results, "yunet_", yuNet, data);
            }
        }
    }

    private static void addScores(
            BenchmarkResults results, String prefix, FaceDetector detector, DetectionDatasets data) throws IOException {
        WildDetectionScore wider = WildDetectionScore.of(
                detector, data.readBoxes("wider", "test"), data.inputs().createBatch());
        WildDetectionScore backgrounds = WildDetectionScore.of(
                detector, data.readBoxes("backgrounds", "test"), data.inputs().createBatch());
        results.add(prefix + "wider_recall", wider.computeRecall(0), "faces from 32 pixels wide")
                .add(
                        prefix + "wider_false_per_photo",
                        wider.computeFalsePositivesPerPhoto(0),
                        wider.results().size() + " photos")
                .add(
                        prefix + "background_false_per_image",
                        backgrounds.computeFalsePositivesPerPhoto(0),
                        backgrounds.results().size() + " images");
    }

    private static double measureEyeAccuracy(BenchmarkInputs inputs, List<Row> rows, int... quarterTurns) {
        List<Long> correctCounts = inputs.createBatch().map("Detecting rotated faces", rows, row -> {
            Photo photo = Photo.read(row.file());
            return IntStream.of(quarterTurns)
                    .filter(turns -> hasCorrectEyes(photo, row.eyes(), turns))
                    .count();
        });
        return correctCounts.stream().mapToLong(count -> count).average().orElseThrow() / quarterTurns.length;
    }

    private static boolean hasCorrectEyes(Photo photo, Eyes eyes, int quarterTurns) {
        int width = quarterTurns % 2 == 0 ? photo.width() : photo.height();
        int height = quarterTurns % 2 == 0 ? photo.height() : photo.width();
        Similarity rotation = Similarity.around(
                Point.centerOf(photo.width(), photo.height()),
                Point.centerOf(width, height),
                1,
                quarterTurns * Math.PI / 2);
        Photo rotated = Photo.of(photo.render(rotation.inverse(), width, height, Rendering.COLOUR));
        Eyes expected = new Eyes(rotation.apply(eyes.left()), rotation.apply(eyes.right()));
        return BundledDetector.detector().detect(rotated).stream()
                .anyMatch(face -> DetectionScore.computeEyeError(face.eyes(), expected) <= MAX_EYE_ERROR);
    }
}
