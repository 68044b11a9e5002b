package dev.mien.benchmarks.speed;

import dev.mien.applications.dataset.LabelledPhoto;
import dev.mien.benchmarks.harness.BenchmarkInputs;
import dev.mien.benchmarks.harness.BenchmarkResults;
import dev.mien.benchmarks.names.NameDatasets;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Sample;
import dev.mien.classifiers.pairwise.PairwiseAttributeModel;
import dev.mien.core.FeatureVector;
import dev.mien.core.image.Eyes;
import dev.mien.core.image.Image;
import dev.mien.core.image.Point;
import dev.mien.core.internal.Seeds;
import dev.mien.features.FacePipeline;
import dev.mien.features.photo.Photo;
import dev.mien.models.Pretrained;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Measures feature extraction and training at the scale of the first-name paper: 100 names with 640 faces each. The
 * faces are shifted and mirrored copies of UTKFace images, so only time and memory are meaningful, not accuracy.
 */
public final class PaperScaleTraining {
    private static final int FACES_PER_NAME = 640;
    private static final double MAX_SHIFT = 3;

    private PaperScaleTraining() {}

    /** Extracts the features and trains the full attribute model with the default trainer. */
    public static void run(BenchmarkInputs inputs, BenchmarkResults results) throws IOException {
        long start = System.nanoTime();
        FacePipeline pipeline = Pretrained.pipeline();
        List<List<LabelledPhoto>> photosByName = List.copyOf(NameDatasets.loadSimulated(inputs).photos().stream()
                .collect(Collectors.groupingBy(LabelledPhoto::label, TreeMap::new, Collectors.toList()))
                .values());
        List<Sample> samples = inputs.createBatch()
                .map(
                        "Extracting features",
                        IntStream.range(0, photosByName.size() * FACES_PER_NAME)
                                .boxed()
                                .toList(),
                        i -> {
                            List<LabelledPhoto> photos = photosByName.get(i / FACES_PER_NAME);
                            return createAugmentedSample(
                                    pipeline,
                                    photos.get(i % FACES_PER_NAME % photos.size()),
                                    i % FACES_PER_NAME / photos.size(),
                                    new Random(Seeds.derive(i, "shift")));
                        });
        long extractionEnd = System.nanoTime();
        PairwiseAttributeModel model =
                PairwiseAttributeModel.trainer().train(LabelledFeatures.of(samples), inputs.createBatch());
        long trainingEnd = System.nanoTime();
        results.add("faces", samples.size(), "in " + model.pairs().size() + " pairs")
                .add(
                        "features_minutes",
                        (extractionEnd - start) / 6e10,
                        "on " + Runtime.getRuntime().availableProcessors() + " cores")
                .add(
                        "training_minutes",
                        (trainingEnd - extractionEnd) / 6e10,
                        "cross-validation and calibration included")
                .add("heap_limit_gb", Runtime.getRuntime().maxMemory() / 1e9, "set with JAVA_OPTS=-Xmx8g");
    }

    /** Applies a random translation, and a horizontal flip if {@code copyIndex} is odd. */
    private static Sample createAugmentedSample(
            FacePipeline pipeline, LabelledPhoto original, int copyIndex, Random random) throws IOException {
        Photo photo = Photo.read(original.file());
        photo = copyIndex % 2 == 0 ? photo : Photo.of(mirror(photo.image()));
        Eyes eyes = pipeline.cropped(photo).eyes();
        double dx = MAX_SHIFT * (2 * random.nextDouble() - 1);
        double dy = MAX_SHIFT * (2 * random.nextDouble() - 1);
        UnaryOperator<Point> shift = eye -> new Point(eye.x() + dx, eye.y() + dy);
        FeatureVector features =
                pipeline.features(photo, new Eyes(shift.apply(eyes.left()), shift.apply(eyes.right())));
        return new Sample(features, original.label(), original.file().toString());
    }

    private static Image mirror(Image image) {
        float[] luminance = image.luminance();
        byte[] pixels = new byte[luminance.length];
        for (int i = 0; i < luminance.length; i++) {
            pixels[i] = (byte) Math.round(luminance[i + image.width() - 1 - 2 * (i % image.width())]);
        }
        return Image.gray(image.width(), image.height(), pixels);
    }
}
