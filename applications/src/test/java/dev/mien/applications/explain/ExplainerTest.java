package dev.mien.applications.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.mien.applications.FaceClassifier;
import dev.mien.classifiers.Classifier;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Sample;
import dev.mien.classifiers.linear.OneAgainstAll;
import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.Ranking;
import dev.mien.core.image.Box;
import dev.mien.core.image.Eyes;
import dev.mien.core.image.Face;
import dev.mien.core.image.Image;
import dev.mien.core.image.Point;
import dev.mien.core.store.Provenance;
import dev.mien.features.FacePipeline;
import dev.mien.features.align.FaceAligner;
import dev.mien.features.extract.FeatureExtractor;
import dev.mien.features.extract.JoinedExtractor;
import dev.mien.features.extract.Trace;
import dev.mien.features.filter.FaceFilter;
import dev.mien.features.llc.Codebook;
import dev.mien.features.photo.Photo;
import dev.mien.features.texture.Hog;
import dev.mien.features.texture.Lbp;
import dev.mien.features.texture.Pixels;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The faces are noise images with a striped patch at the upper right, at the lower left, or absent. */
class ExplainerTest {
    private static final int IMAGE_SIZE = 48;
    private static final List<String> LABELS = List.of("upper", "lower", "none");

    /** With these eye positions, alignment is the identity transform. */
    private static final Face FACE =
            new Face(new Box(0, 0, IMAGE_SIZE, IMAGE_SIZE), new Eyes(new Point(11.5, 23.5), new Point(35.5, 23.5)), 1);

    static Stream<FeatureExtractor> extractors() {
        Codebook codebook = Codebook.learner()
                .words(32)
                .learn(LABELS.stream()
                        .map(label -> createPhoto(label, -1).image())
                        .toList());
        Lbp lbp = Lbp.standard().withGrid(4, 4);
        return Stream.of(
                FeatureExtractor.llcPyramid(codebook),
                lbp,
                Hog.standard(),
                Pixels.standardised(),
                JoinedExtractor.of(FaceFilter.equalisation().before(lbp), Hog.standard()));
    }

    @ParameterizedTest
    @MethodSource("extractors")
    void attributionsLocalizeSyntheticPatchAndSumToScore(FeatureExtractor extractor) {
        FaceClassifier model = trainModel(extractor);
        LabelledFeatures faces = createSamples(model.pipeline()).select(i -> i > 12 || i % 3 == 0);
        Photo photo = createPhoto("upper", 1000);
        Explainer explainer = Explainer.of(model);

        HeatMap heatMap = explainer.against(faces).explain(photo, FACE);
        assertThat(heatMap.label()).isEqualTo("upper");
        assertThat(heatMap.probability()).isEqualTo(model.rank(photo, FACE).probability("upper"));
        double baselineScore = faces.samples().stream()
                .mapToDouble(face ->
                        computeScore(model, face.features()) / faces.counts().get(face.label()) / 3)
                .sum();
        assertThat(heatMap.total())
                .isCloseTo(computeScore(model, model.pipeline().features(photo, FACE)) - baselineScore, within(1e-3));
        assertThat(heatMap.within(26, 2, 46, 22)).isGreaterThan(0.5 * heatMap.total());

        HeatMap withPatch = explainer.explain(photo, FACE, "upper");
        HeatMap withoutPatch = explainer.explain(createPhoto("none", 1000), FACE, "upper");
        assertThat(withPatch.within(26, 2, 46, 22))
                .isPositive()
                .isGreaterThan(withoutPatch.within(26, 2, 46, 22) + 0.5 * (withPatch.total() - withoutPatch.total()));
        assertThat(explainer.explain(photo, FACE, "none").within(26, 2, 46, 22)).isNegative();
    }

    @Test
    void defaultBaselineUsesChannelMeans() {
        FaceClassifier model = trainModel(JoinedExtractor.of(Pixels.raw(), Hog.standard()));
        Photo photo = createPhoto("lower", 1000);
        FeatureVector features = model.pipeline().features(photo, FACE);
        float[] channelMeans = features.toArray();
        for (int[] range : new int[][] {{0, IMAGE_SIZE * IMAGE_SIZE}, {IMAGE_SIZE * IMAGE_SIZE, channelMeans.length}}) {
            double mean = IntStream.range(range[0], range[1])
                    .mapToDouble(i -> channelMeans[i])
                    .average()
                    .orElseThrow();
            Arrays.fill(channelMeans, range[0], range[1], (float) mean);
        }
        assertThat(Explainer.of(model).explain(photo, FACE, "upper").total())
                .isCloseTo(
                        computeScore(model, features)
                                - computeScore(model, FeatureVector.of(features.space(), channelMeans)),
                        within(1e-3));
    }

    @Test
    void faceAsOwnBaselineHasZeroAttributions() {
        FaceClassifier model = trainModel(Hog.standard());
        Photo photo = createPhoto("upper", 1000);
        Explainer explainer =
                Explainer.of(model).against(List.of(model.pipeline().features(photo, FACE)));
        assertThat(explainer.explain(photo, FACE).toArray()).containsOnly(0);
    }

    @Test
    void customExtractorCanImplementTracing() {
        FaceClassifier model = trainModel(new MaxIntensityExtractor() {
            @Override
            public void trace(Image face, float[] attributions, Trace trace) {
                trace.spread(0, 0, IMAGE_SIZE, IMAGE_SIZE / 2, attributions[0]);
            }
        });
        HeatMap heatMap = Explainer.of(model).explain(createPhoto("upper", 1000), FACE, "upper");
        assertThat(heatMap.total()).isPositive();
        assertThat(heatMap.at(47, 23)).isCloseTo(heatMap.total() / (48 * 24), within(1e-9));
        assertThat(heatMap.at(0, 24)).isZero();
    }

    @Test
    void rejectsUnsupportedModelsAndArguments() {
        FaceClassifier untraceable = trainModel(JoinedExtractor.of(Hog.standard(), new MaxIntensityExtractor()));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Explainer.of(untraceable))
                .withMessageContaining("max-intensity (1 values) cannot be traced");
        FaceClassifier model = trainModel(Hog.standard());
        assertThatIllegalArgumentException()
                .isThrownBy(() ->
                        Explainer.of(FaceClassifier.of(model.pipeline(), new NonlinearClassifier(model.classifier()))))
                .withMessageContaining("Only a linear model");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Explainer.of(model).explain(createPhoto("none", 0), FACE, "left"))
                .withMessageContainingAll("\"left\"", "[lower, none, upper]");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Explainer.of(model).against(createSamples(untraceable.pipeline())))
                .withMessageContaining("another pipeline");
    }

    /** Returns the log probability of "upper" minus the mean log probability of all labels. */
    private static double computeScore(FaceClassifier model, FeatureVector features) {
        Ranking ranking = model.classifier().rank(features);
        return LABELS.stream()
                .mapToDouble(label -> Math.log(ranking.probability("upper") / ranking.probability(label)) / 3)
                .sum();
    }

    private static FaceClassifier trainModel(FeatureExtractor extractor) {
        FacePipeline pipeline = FacePipeline.builder()
                .aligner(FaceAligner.builder()
                        .size(IMAGE_SIZE, IMAGE_SIZE)
                        .eyeSpan(0.5)
                        .eyeLevel(0.5)
                        .build())
                .extractor(extractor)
                .build();
        return FaceClassifier.of(pipeline, OneAgainstAll.trainer().train(createSamples(pipeline)));
    }

    private static LabelledFeatures createSamples(FacePipeline pipeline) {
        return LabelledFeatures.of(IntStream.range(0, 60)
                .mapToObj(i -> new Sample(
                        pipeline.features(createPhoto(LABELS.get(i % 3), i), FACE), LABELS.get(i % 3), "person " + i))
                .toList());
    }

    private static Photo createPhoto(String label, long seed) {
        Random random = new Random(seed);
        float[] intensities = new float[IMAGE_SIZE * IMAGE_SIZE];
        for (int i = 0; i < intensities.length; i++) {
            int x = i % IMAGE_SIZE;
            int y = i / IMAGE_SIZE;
            intensities[i] = 100 + random.nextInt(40);
            if (label.equals("upper") && x >= 30 && x < 42 && y >= 6 && y < 18) {
                intensities[i] += x / 3 % 2 * 160 - 80;
            } else if (label.equals("lower") && x >= 6 && x < 18 && y >= 30 && y < 42) {
                intensities[i] += y / 3 % 2 * 160 - 80;
            }
        }
        return Photo.of(Image.gray(IMAGE_SIZE, IMAGE_SIZE, intensities));
    }

    /** Extracts the maximum intensity of the upper half. */
    private static class MaxIntensityExtractor implements FeatureExtractor {
        @Override
        public FeatureSpace space(int width, int height) {
            return FeatureSpace.of("max-intensity", 1, 1);
        }

        @Override
        public FeatureVector extract(Image face) {
            float[] intensities = Arrays.copyOf(face.luminance(), IMAGE_SIZE * IMAGE_SIZE / 2);
            Arrays.sort(intensities);
            return FeatureVector.of(space(IMAGE_SIZE, IMAGE_SIZE), intensities[intensities.length - 1] / 255);
        }
    }

    private record NonlinearClassifier(Classifier delegate) implements Classifier {
        @Override
        public List<String> labels() {
            return delegate.labels();
        }

        @Override
        public FeatureSpace space() {
            return delegate.space();
        }

        @Override
        public Ranking rank(FeatureVector features) {
            return delegate.rank(features);
        }

        @Override
        public Provenance provenance() {
            return delegate.provenance();
        }
    }
}
