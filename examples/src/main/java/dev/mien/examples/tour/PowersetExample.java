package dev.mien.examples.tour;

import dev.mien.applications.dataset.Columns;
import dev.mien.applications.dataset.Extraction;
import dev.mien.applications.dataset.FaceDataset;
import dev.mien.applications.powerset.BoxPipelines;
import dev.mien.classifiers.powerset.AttributedFeatures;
import dev.mien.classifiers.powerset.AttributesPowerset;
import dev.mien.classifiers.powerset.Posterior;
import dev.mien.core.image.Face;
import dev.mien.features.FacePipeline;
import dev.mien.features.photo.Photo;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** An {@link AttributesPowerset} models attributes jointly, with one class for each combination of their values. */
@Command(name = "powerset", description = "AttributesPowerset: train on two columns jointly, and predict both.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class PowersetExample implements Callable<Integer> {
    @Parameters(paramLabel = "CSV", description = "A CSV file of labeled photos.")
    Path csvFile;

    @Parameters(paramLabel = "COLUMN", description = "The first attribute column, such as gender.")
    String firstColumn;

    @Parameters(paramLabel = "OTHER", description = "The second attribute column, such as glasses.")
    String secondColumn;

    @Parameters(paramLabel = "PHOTO", description = "A photo of a face.")
    Path file;

    @Override
    public Integer call() throws IOException {
        Photo photo = Photo.read(file);
        try (FacePipeline pipeline = BoxPipelines.textured()) {
            Extraction faces = FaceDataset.csv(csvFile, firstColumn).extract(pipeline);
            faces.skipped().forEach(skipped -> System.err.println("Skipped: " + skipped.reason()));
            AttributesPowerset model = AttributesPowerset.trainer()
                    .train(AttributedFeatures.of(firstColumn, faces.features()).with(Columns.attribute(secondColumn)));

            for (Face face : pipeline.detect(photo)) {
                Posterior posterior = model.predict(pipeline.features(photo, face));
                System.out.println(
                        posterior.best().values() + "; marginal of " + firstColumn + ": " + posterior.of(firstColumn));
            }
        }
        return 0;
    }
}
