package dev.mien.benchmarks.faces;

import dev.mien.benchmarks.harness.BenchmarkInputs;
import dev.mien.benchmarks.harness.BenchmarkResults;
import dev.mien.benchmarks.harness.BundledFiles;
import dev.mien.core.batch.Batch;
import dev.mien.core.store.Codecs;
import dev.mien.core.store.ModelFile;
import dev.mien.features.locate.LandmarkLocator;
import dev.mien.features.locate.LandmarkedPhoto;
import dev.mien.features.photo.Photo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Trains the landmark locator bundled in the models module. */
public final class LocatorTraining {
    private static final String DATA_TERMS =
            "Trained on the MTFL set by Zhang, Luo, Loy and Tang, which is for research use";

    private static final int TORSO_COUNT = 1500;

    private LocatorTraining() {}

    /** Trains on the MTFL training split, with torso crops and the JPEG files in {@code wallpapers} as negatives. */
    public static void rebuild(BenchmarkInputs inputs, BenchmarkResults results) throws IOException {
        Path file = BundledFiles.resolve("locator.mien");
        DetectionDatasets datasets = new DetectionDatasets(inputs);
        Batch batch = inputs.createBatch();
        List<Photo> backgrounds = new ArrayList<>(datasets.cropTorsos(false, TORSO_COUNT));
        try (Stream<Path> files = Files.walk(inputs.resolveData("wallpapers").toRealPath())) {
            List<Path> photos = files.filter(photo -> photo.toString().endsWith(".jpg"))
                    .sorted()
                    .toList();
            backgrounds.addAll(batch.map("Reading backgrounds", photos, Photo::read));
        }
        List<LandmarkedPhoto> faces = batch.map(
                "Reading faces",
                datasets.readRows("mtfl", "split", "train"),
                row -> new LandmarkedPhoto(Photo.read(row.file()), row.landmarks()));
        LandmarkLocator locator =
                LandmarkLocator.trainer().seed(1).terms(DATA_TERMS).train(faces, backgrounds, batch);
        ModelFile.save(locator, Codecs.installed(), file);
        results.add("bytes", (double) Files.size(file), file.toString());
    }
}
