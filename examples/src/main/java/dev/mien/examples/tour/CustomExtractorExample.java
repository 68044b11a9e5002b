package dev.mien.examples.tour;

import dev.mien.applications.FaceClassifier;
import dev.mien.applications.FaceModel;
import dev.mien.applications.attribute.AttributeTrainer;
import dev.mien.applications.attribute.TrainedAttribute;
import dev.mien.applications.dataset.FaceDataset;
import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.image.Image;
import dev.mien.core.store.Codec;
import dev.mien.core.store.Codecs;
import dev.mien.core.store.ModelFile;
import dev.mien.features.FacePipeline;
import dev.mien.features.extract.FeatureExtractor;
import dev.mien.features.photo.Photo;
import dev.mien.models.Pretrained;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** A custom {@link FeatureExtractor} works with every trainer. With a {@link Codec}, its models can also be saved. */
@Command(name = "own-extractor", description = "A custom FeatureExtractor: train with it, save it and load it.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class CustomExtractorExample implements Callable<Integer> {
    /** Extracts the mean luminance of each of {@code count} horizontal stripes. */
    record StripeExtractor(int count) implements FeatureExtractor {
        static final Codec<StripeExtractor> CODEC = Codec.of(
                "com.example:stripes",
                StripeExtractor.class,
                (stripes, out) -> out.integer("count", stripes.count),
                in -> new StripeExtractor(in.integer("count")));

        @Override
        public FeatureSpace space(int width, int height) {
            return FeatureSpace.of("stripes-" + count, 1, count);
        }

        @Override
        public FeatureVector extract(Image face) {
            float[] luminance = face.luminance();
            float[] means = new float[count];
            for (int i = 0; i < luminance.length; i++) {
                means[i / face.width() * count / face.height()] += luminance[i] / 255 * count / luminance.length;
            }
            return FeatureVector.of(space(face.width(), face.height()), means);
        }
    }

    @Parameters(paramLabel = "DIRECTORY", description = "A directory with one subdirectory per label.")
    Path directory;

    @Parameters(paramLabel = "PHOTO", description = "A photo of a face.")
    Path file;

    @Override
    public Integer call() throws IOException {
        FacePipeline pipeline = Pretrained.pipeline().toBuilder()
                .extractor(new StripeExtractor(15))
                .build();
        TrainedAttribute trained =
                AttributeTrainer.builder().pipeline(pipeline).build().train(FaceDataset.folders(directory));
        trained.faces().skipped().forEach(skipped -> System.err.println("Skipped: " + skipped.reason()));

        Codecs codecs = FaceModel.codecs().and(StripeExtractor.CODEC);
        ByteArrayOutputStream saved = new ByteArrayOutputStream();
        ModelFile.save(trained.model(), codecs, saved);
        try (FaceClassifier model = ModelFile.load(
                FaceClassifier.class, codecs, new ByteArrayInputStream(saved.toByteArray()), "stripes")) {
            model.classify(Photo.read(file)).forEach(face -> System.out.println(face.labels()));
        }
        return 0;
    }
}
