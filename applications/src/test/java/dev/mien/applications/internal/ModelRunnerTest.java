package dev.mien.applications.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Sample;
import dev.mien.classifiers.linear.OneAgainstAll;
import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.image.Box;
import dev.mien.core.image.Eyes;
import dev.mien.core.image.Face;
import dev.mien.core.image.Image;
import dev.mien.core.image.Point;
import dev.mien.features.FacePipeline;
import dev.mien.features.align.FaceAligner;
import dev.mien.features.detect.FaceDetector;
import dev.mien.features.extract.FeatureExtractor;
import dev.mien.features.extract.JoinedExtractor;
import dev.mien.features.photo.Photo;
import dev.mien.features.texture.Pixels;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ModelRunnerTest {
    private static final Photo PHOTO = createNoisePhoto();
    private static final Eyes EYES = new Eyes(new Point(24, 28), new Point(40, 28));
    private static final Face FACE = new Face(new Box(16, 16, 32, 32), EYES, 1);
    private static final FaceDetector SOURCE = photo -> List.of(FACE);

    private final AtomicInteger extractionCount = new AtomicInteger();

    @Test
    void extractsEachFeatureSpaceOnce() {
        ModelRunner runner = addModel(ModelRunner.EMPTY, "a", createPipeline(8, SOURCE));
        runner = addModel(runner, "b", createPipeline(8, SOURCE));
        runner = addModel(runner, "c", createPipeline(12, SOURCE));

        assertThat(runner.run(createCache(List.of())).rankings()).containsOnlyKeys("a", "b", "c");
        assertThat(extractionCount).hasValue(2);
    }

    @Test
    void reusesPrecomputedFeatures() {
        FacePipeline pipeline = createPipeline(8, SOURCE);
        FeatureVector precomputed = FeatureVector.of(pipeline.space(), 1);

        assertThat(addModel(ModelRunner.EMPTY, "a", pipeline)
                        .run(createCache(List.of(precomputed)))
                        .rankings())
                .containsOnlyKeys("a");
        assertThat(extractionCount).hasValue(0);
    }

    @Test
    void redetectionExtractsOncePerBoxAndOmitsModelsWithoutBox() {
        AtomicInteger detectionCount = new AtomicInteger();
        FaceDetector counting = photo -> {
            detectionCount.incrementAndGet();
            return List.of(FACE);
        };
        Face largerFace = new Face(new Box(8, 8, 48, 48), EYES, 1);
        ModelRunner runner = addModel(ModelRunner.EMPTY, "a", createPipeline(8, counting));
        runner = addModel(runner, "b", createPipeline(8, counting));
        runner = addModel(runner, "larger", createPipeline(8, photo -> List.of(largerFace)));
        runner = addModel(runner, "undetected", createPipeline(8, photo -> List.of()));

        assertThat(runner.runIfLocated(createCache(List.of())).rankings()).containsOnlyKeys("a", "b", "larger");
        assertThat(detectionCount).hasValue(1);
        assertThat(extractionCount).hasValue(2);
    }

    @Test
    void joinedExtractorSharesItsComponentInEitherOrder() {
        FacePipeline plain = createPipeline(8, SOURCE);
        FacePipeline joined = plain.toBuilder()
                .extractor(JoinedExtractor.of(plain.extractor(), Pixels.raw()).withWeights(3, 1))
                .build();

        for (List<FacePipeline> order : List.of(List.of(plain, joined), List.of(joined, plain))) {
            List<FeatureVector> expected = order.stream()
                    .map(pipeline -> pipeline.features(PHOTO, FACE))
                    .toList();
            extractionCount.set(0);

            assertThat(order.stream().map(createCache(List.of())::getOrExtract)).isEqualTo(expected);
            assertThat(extractionCount).hasValue(1);
        }
    }

    private static FeatureCache createCache(List<FeatureVector> precomputed) {
        return new FeatureCache(new FaceResolver(SOURCE), PHOTO, FACE, precomputed);
    }

    private static Photo createNoisePhoto() {
        byte[] pixels = new byte[64 * 64];
        new Random(0).nextBytes(pixels);
        return Photo.of(Image.gray(64, 64, pixels));
    }

    private static ModelRunner addModel(ModelRunner runner, String name, FacePipeline pipeline) {
        LabelledFeatures samples = LabelledFeatures.of(IntStream.range(0, 20)
                .mapToObj(i -> new Sample(FeatureVector.of(pipeline.space(), i % 2), "label " + i % 2, "person " + i))
                .toList());
        return runner.with(name, pipeline, OneAgainstAll.trainer().train(samples));
    }

    private FacePipeline createPipeline(int boxSize, FaceDetector detector) {
        return FacePipeline.builder()
                .detector(detector)
                .aligner(FaceAligner.box(boxSize))
                .extractor(new FeatureExtractor() {
                    @Override
                    public FeatureSpace space(int width, int height) {
                        return FeatureSpace.of("constant", 1, 1);
                    }

                    @Override
                    public FeatureVector extract(Image face) {
                        extractionCount.incrementAndGet();
                        return FeatureVector.of(space(face.width(), face.height()), 1);
                    }
                })
                .build();
    }
}
