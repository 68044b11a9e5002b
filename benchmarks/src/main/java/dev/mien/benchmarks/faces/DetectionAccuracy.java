package dev.mien.benchmarks.faces;

import dev.mien.benchmarks.faces.DetectionDatasets.Row;
import dev.mien.benchmarks.harness.BenchmarkInputs;
import dev.mien.benchmarks.harness.BenchmarkResults;
import dev.mien.core.image.Face;
import dev.mien.features.detect.FaceDetector;
import dev.mien.features.neural.OnnxNetwork;
import dev.mien.features.neural.YuNet;
import dev.mien.features.photo.Photo;
import dev.mien.models.BundledDetector;
import java.io.IOException;
import java.util.List;

/** Measures the detection rate, eye localization accuracy and false positives of the face detectors. */
public final class DetectionAccuracy {
    /** The file name of the YuNet detector in the model directory. */
    public static final String YUNET_FILE = "face_detection_yunet_2023mar.onnx";

    private DetectionAccuracy() {}

    /** Evaluates the default detector on LFW, the MTFL test split and negatives, and YuNet on MTFL if available. */
    public static void run(BenchmarkInputs inputs, BenchmarkResults results) throws IOException {
        DetectionDatasets data = new DetectionDatasets(inputs);
        FaceDetector detector = BundledDetector.detector();
        List<Row> mtfl = data.readRows("mtfl", "split", "test");
        addScore(results, "lfw", DetectionScore.of(detector, data.readRows("lfw"), inputs.createBatch()));
        addScore(results, "mtfl", DetectionScore.of(detector, mtfl, inputs.createBatch()));
        addFalsePositiveRate(results, "false_per_photo", detector, data);
        if (inputs.modelDirectory().isPresent()) {
            try (YuNet yuNet = YuNet.of(OnnxNetwork.read(inputs.resolveModel(YUNET_FILE)))) {
                addScore(
                        results,
                        "yunet_mtfl",
                        DetectionScore.of(yuNet.refinedBy(BundledDetector.locator()), mtfl, inputs.createBatch()));
            }
        }
    }

    /** Evaluates the Haar and YuNet detectors without landmark refinement, and Haar with it. */
    public static void runOtherDetectors(BenchmarkInputs inputs, BenchmarkResults results) throws IOException {
        DetectionDatasets data = new DetectionDatasets(inputs);
        List<Row> mtfl = data.readRows("mtfl", "split", "test");
        FaceDetector refinedHaar = FaceDetector.haar().refinedBy(BundledDetector.locator(), 0.5);
        addScore(results, "haar_mtfl", DetectionScore.of(FaceDetector.haar(), mtfl, inputs.createBatch()));
        addScore(results, "refined_haar_mtfl", DetectionScore.of(refinedHaar, mtfl, inputs.createBatch()));
        addFalsePositiveRate(results, "haar_false", FaceDetector.haar(), data);
        try (YuNet yuNet = YuNet.of(OnnxNetwork.read(inputs.resolveModel(YUNET_FILE)))) {
            addScore(results, "raw_yunet_mtfl", DetectionScore.of(yuNet, mtfl, inputs.createBatch()));
            addFalsePositiveRate(results, "yunet_false", yuNet, data);
        }
    }

    private static void addScore(BenchmarkResults results, String prefix, DetectionScore score) {
        results.add(
                        prefix + "_found",
                        score.detectionRate(),
                        "detection rate: a correctly sized box contains both eyes")
                .add(prefix + "_eyes", score.eyeAccuracy(), "both eye errors are at most 0.1 interocular distances");
    }

    private static void addFalsePositiveRate(
            BenchmarkResults results, String key, FaceDetector detector, DetectionDatasets data) throws IOException {
        List<Photo> photos = NegativePhotos.generate(data);
        List<List<Face>> detections =
                data.inputs().createBatch().map("Scanning negative photos", photos, detector::detect);
        int falsePositiveCount = detections.stream().mapToInt(List::size).sum();
        results.add(
                key,
                (double) falsePositiveCount / photos.size(),
                falsePositiveCount + " false positives in " + photos.size() + " negative photos");
    }
}
