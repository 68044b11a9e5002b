package dev.mien.applications.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mien.applications.FaceClassifier;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.LinearClassifier;
import dev.mien.classifiers.Sample;
import dev.mien.classifiers.linear.OneAgainstAll;
import dev.mien.core.FeatureVector;
import dev.mien.core.Ranking;
import dev.mien.core.image.Box;
import dev.mien.core.image.Eyes;
import dev.mien.core.image.Face;
import dev.mien.core.image.Image;
import dev.mien.core.image.Point;
import dev.mien.features.FacePipeline;
import dev.mien.features.align.FaceAligner;
import dev.mien.features.extract.FeatureExtractor;
import dev.mien.features.extract.JoinedExtractor;
import dev.mien.features.extract.SymmetricExtractor;
import dev.mien.features.extract.Trace;
import dev.mien.features.neural.FaceNetwork;
import dev.mien.features.neural.OnnxEmbedding;
import dev.mien.features.neural.OnnxNetwork;
import dev.mien.features.photo.Photo;
import dev.mien.features.texture.Hog;
import dev.mien.testing.SyntheticOnnxNetwork;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The faces are noise images with a bright or dark cell at x in [28, 56) and y in [56, 84). */
class OcclusionTest {
    private static final int SIDE = 112;

    /** With these eye positions, alignment is the identity transform. */
    private static final Face FACE =
            new Face(new Box(0, 0, SIDE, SIDE), new Eyes(new Point(27.5, 55.5), new Point(83.5, 55.5)), 1);

    private static final Photo BRIGHT = createPhoto("bright", 100);
    private static final Photo DARK = createPhoto("dark", 101);

    /** An occlusion window extends one grid cell of 14 pixels beyond the region that the network reads. */
    @Test
    void attributionIsConfinedToRegionThatNetworkReads() throws IOException {
        FaceClassifier model = trainModel(createCellEmbedding());
        Explainer explainer =
                Explainer.of(model).against(List.of(model.pipeline().features(DARK, FACE)));

        HeatMap map = explainer.explain(BRIGHT, FACE);

        assertThat(map.label()).isEqualTo("bright");
        assertThat(map.total())
                .isPositive()
                .isCloseTo(computeScore(model, BRIGHT) - computeScore(model, DARK), within(1e-4));
        assertThat(map.within(14, 42, 70, 98)).isCloseTo(map.total(), within(1e-9));
        assertThat(map.within(28, 56, 56, 84)).isGreaterThan(0.5 * map.total());
        assertThat(map.at(100, 10)).isZero();
        assertThat(explainer.explain(BRIGHT, FACE, "dark").total()).isCloseTo(-map.total(), within(1e-4));
    }

    @Test
    void symmetricExtractorAlsoAttributesToMirroredRegion() throws IOException {
        FaceClassifier model = trainModel(SymmetricExtractor.of(createCellEmbedding()));
        Photo mirrored = Photo.of(BRIGHT.image().mirrored());
        Explainer explainer =
                Explainer.of(model).against(List.of(model.pipeline().features(DARK, FACE)));

        HeatMap map = explainer.explain(mirrored, FACE, "bright");

        assertThat(map.total()).isCloseTo(computeScore(model, mirrored) - computeScore(model, DARK), within(1e-4));
        assertThat(map.within(56, 56, 84, 84))
                .isGreaterThan(2 * map.within(28, 56, 56, 84))
                .isPositive();
        assertThat(map.within(0, 0, SIDE, 42)).isZero();
    }

    @Test
    void joinedMapIsSumOfTracedAndOccludedMaps() throws IOException {
        FeatureExtractor network = createCellEmbedding();
        FaceClassifier model =
                trainModel(JoinedExtractor.of(Hog.standard(), network).withWeights(1, 4));
        FeatureVector baseline = model.pipeline().features(DARK, FACE);
        float[] weights = ((LinearClassifier) model.classifier()).weights("bright");
        float[] attributions = model.pipeline().features(BRIGHT, FACE).toArray();
        float[] baselineValues = baseline.toArray();
        for (int i = 0; i < weights.length; i++) {
            attributions[i] = weights[i] * (attributions[i] - baselineValues[i]);
        }
        int hogLength = weights.length - 2;
        double[] traced = Trace.of(Hog.standard(), BRIGHT.image(), Arrays.copyOf(attributions, hogLength));
        weights[hogLength] *= 4;
        weights[hogLength + 1] *= 4;
        double[] expected = Trace.of(
                network,
                BRIGHT.image(),
                Arrays.copyOfRange(attributions, hogLength, weights.length),
                Arrays.copyOfRange(weights, hogLength, weights.length));
        Arrays.setAll(expected, i -> expected[i] + traced[i]);

        assertThat(Explainer.of(model)
                        .against(List.of(baseline))
                        .explain(BRIGHT, FACE, "bright")
                        .toArray())
                .containsExactly(expected, within(1e-9));
    }

    /**
     * The score is the first plane's mean in the upper left quadrant minus that in the lower right one, which are 1
     * above and 0.5 below the image's mean. With a total of 1.5 there is no remainder to distribute.
     */
    @Test
    void linearScoreIsAttributedInProportionToEffect() throws IOException {
        FaceNetwork network = FaceNetwork.of(readNetwork(SyntheticOnnxNetwork.createFaceNetwork()));
        int[] quadrantIntensities = {228, 68, 68, 36};
        float[] intensities = new float[SIDE * SIDE];
        for (int i = 0; i < intensities.length; i++) {
            intensities[i] = quadrantIntensities[i / SIDE / 56 * 2 + i % SIDE / 56];
        }
        Image image = Image.gray(SIDE, SIDE, intensities);
        float[] weights = Arrays.copyOf(
                new float[] {1, 0, 0, -1}, network.space(SIDE, SIDE).length());
        float[] attributions = Arrays.copyOf(new float[] {1.5f}, weights.length);

        HeatMap map = new HeatMap("label", 1, image, Trace.of(network, image, attributions, weights));

        assertThat(map.at(28, 28)).isCloseTo(1.0 / (56 * 56), within(1e-7));
        assertThat(map.at(84, 84)).isCloseTo(0.5 / (56 * 56), within(1e-7));
        assertThat(map.at(84, 28)).isCloseTo(0, within(1e-7));
    }

    private static OnnxNetwork readNetwork(byte[] file) throws IOException {
        return OnnxNetwork.read(new ByteArrayInputStream(file), "toy.onnx");
    }

    private static FeatureExtractor createCellEmbedding() throws IOException {
        return OnnxEmbedding.arcFace(readNetwork(SyntheticOnnxNetwork.createCellNetwork(1, 2)));
    }

    /** Returns half the log odds of "bright". */
    private static double computeScore(FaceClassifier model, Photo photo) {
        Ranking ranking = model.rank(photo, FACE);
        return Math.log(ranking.probability("bright") / ranking.probability("dark")) / 2;
    }

    private static FaceClassifier trainModel(FeatureExtractor extractor) {
        FacePipeline pipeline = FacePipeline.builder()
                .aligner(FaceAligner.builder()
                        .size(SIDE, SIDE)
                        .eyeSpan(0.5)
                        .eyeLevel(0.5)
                        .build())
                .extractor(extractor)
                .build();
        List<Sample> samples = IntStream.range(0, 20)
                .mapToObj(i -> {
                    String label = i % 2 == 0 ? "bright" : "dark";
                    return new Sample(pipeline.features(createPhoto(label, i), FACE), label, "person " + i);
                })
                .toList();
        return FaceClassifier.of(pipeline, OneAgainstAll.trainer().train(LabelledFeatures.of(samples)));
    }

    private static Photo createPhoto(String label, long seed) {
        Random random = new Random(seed);
        int offset = label.equals("bright") ? 80 : -80;
        float[] intensities = new float[SIDE * SIDE];
        for (int i = 0; i < intensities.length; i++) {
            boolean inCell = i % SIDE / 28 == 1 && i / SIDE / 28 == 2;
            intensities[i] = 108 + random.nextInt(40) + (inCell ? offset : 0);
        }
        return Photo.of(Image.gray(SIDE, SIDE, intensities));
    }
}
