package dev.mien.examples.tour;

import dev.mien.applications.dataset.Extraction;
import dev.mien.applications.dataset.FaceDataset;
import dev.mien.classifiers.pairwise.PairwiseAttributeModel;
import dev.mien.core.FeatureVector;
import dev.mien.core.image.Face;
import dev.mien.features.FacePipeline;
import dev.mien.features.photo.Photo;
import dev.mien.models.Pretrained;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** A {@link PairwiseAttributeModel} has one classifier per pair of labels, and ranks labels by summed margins. */
@Command(name = "pairwise", description = "PairwiseAttributeModel: train every pair of labels, and score a photo.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class PairwiseExample implements Callable<Integer> {
    @Parameters(paramLabel = "DIRECTORY", description = "A directory with one subdirectory per label.")
    Path directory;

    @Parameters(paramLabel = "PHOTO", description = "A photo of a face.")
    Path file;

    @Override
    public Integer call() throws IOException {
        Photo photo = Photo.read(file);
        try (FacePipeline pipeline = Pretrained.pipeline()) {
            Extraction faces = FaceDataset.folders(directory).extract(pipeline);
            faces.skipped().forEach(skipped -> System.err.println("Skipped: " + skipped.reason()));
            PairwiseAttributeModel model =
                    PairwiseAttributeModel.trainer().seed(1).train(faces.features());

            for (Face face : pipeline.detect(photo)) {
                FeatureVector features = pipeline.features(photo, face);
                float[] attributes = model.attributes(features);
                System.out.println(model.rank(features));
                System.out.println(
                        attributes.length + " attributes; " + model.pairs().get(0) + " is " + attributes[0]);
            }
        }
        return 0;
    }
}
