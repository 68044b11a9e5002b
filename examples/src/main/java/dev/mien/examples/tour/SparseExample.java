package dev.mien.examples.tour;

import dev.mien.applications.dataset.Extraction;
import dev.mien.applications.dataset.FaceDataset;
import dev.mien.applications.sparse.AlsrPreset;
import dev.mien.classifiers.sparse.Examination;
import dev.mien.classifiers.sparse.SparseRepClassifier;
import dev.mien.core.image.Face;
import dev.mien.features.FacePipeline;
import dev.mien.features.photo.Photo;
import dev.mien.models.BundledDetector;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** A {@link SparseRepClassifier} represents a face as a sparse linear combination of the gallery that it stores. */
@Command(name = "sparse", description = "SparseRepClassifier: match a photo's faces against a gallery.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class SparseExample implements Callable<Integer> {
    @Parameters(paramLabel = "DIRECTORY", description = "A directory with one subdirectory per label.")
    Path directory;

    @Parameters(paramLabel = "PHOTO", description = "A photo of a face.")
    Path file;

    @Override
    public Integer call() throws IOException {
        Photo photo = Photo.read(file);
        try (FacePipeline pipeline = AlsrPreset.DEFAULT.pipeline(BundledDetector.detector())) {
            Extraction gallery = FaceDataset.folders(directory).extract(pipeline);
            gallery.skipped().forEach(skipped -> System.err.println("Skipped: " + skipped.reason()));
            SparseRepClassifier model = AlsrPreset.DEFAULT.trainer().build().train(gallery.features());

            for (Face face : pipeline.detect(photo)) {
                Examination examination = model.examine(pipeline.features(photo, face));
                System.out.println(
                        examination.answer().orElse("unknown") + " with the votes " + examination.contributions());
            }
        }
        return 0;
    }
}
