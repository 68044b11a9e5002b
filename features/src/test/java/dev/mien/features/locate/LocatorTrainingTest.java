package dev.mien.features.locate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mien.core.batch.Batch;
import dev.mien.core.image.Box;
import dev.mien.core.image.Eyes;
import dev.mien.core.image.Face;
import dev.mien.core.image.Image;
import dev.mien.core.image.Landmarks;
import dev.mien.core.image.Point;
import dev.mien.core.image.Similarity;
import dev.mien.core.internal.Seeds;
import dev.mien.core.math.LinearMap;
import dev.mien.features.TestImages;
import dev.mien.features.locate.PerceptronTrainer.Hyperparameters;
import dev.mien.features.photo.Photo;
import dev.mien.features.photo.Rendering;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LocatorTrainingTest {
    private static final Photo PHOTO = Photo.of(TestImages.loadPortrait());
    private static final Landmarks LANDMARKS =
            Landmarks.of(Point.listOf(124, 101, 167, 104, 144, 126, 122, 141, 165, 144));

    @Test
    void perceptronLearnsNonlinearFunction() {
        Random random = new Random(1);
        List<TrainingExample> examples = Stream.generate(() -> {
                    float x = 2 * random.nextFloat() - 1;
                    float y = 2 * random.nextFloat() - 1;
                    return new TrainingExample(
                            new float[] {x + 5, y}, new float[] {10 * Math.abs(x), 10 * y}, Optional.of(x * y > 0));
                })
                .limit(5000)
                .toList();

        MultilayerPerceptron network =
                PerceptronTrainer.fit(examples, 2, new Hyperparameters(List.of(32, 32), 60, 0, 1), 1);

        assertThat(Arrays.copyOf(network.apply(new float[] {4.5f, 0.5f}), 2))
                .containsExactly(new float[] {5, 5}, within(0.5f));
        assertThat(network.apply(new float[] {4.5f, 0.5f})[2]).isLessThan(-2);
        assertThat(network.apply(new float[] {4.5f, -0.5f})[2]).isGreaterThan(2);
    }

    @Test
    void augmentedLandmarksTrackMarkersAndPreserveLeftRightOrder() {
        Image markers = TestImages.createGray(
                300,
                260,
                (x, y) ->
                        LANDMARKS.points().stream().anyMatch(point -> point.distanceTo(new Point(x, y)) < 4) ? 255 : 0);
        LandmarkedPhoto original = new LandmarkedPhoto(Photo.of(markers), LANDMARKS);
        int hitCount = 0;
        for (int seed = 0; seed < 100; seed++) {
            LandmarkedPhoto copy = ImageAugmenter.augment(original, new Random(Seeds.derive(seed, "copy")));
            for (Point point : copy.landmarks().points()) {
                Image pixel = copy.photo().render(new Similarity(1, 0, point.x(), point.y()), 1, 1, Rendering.GREY);
                hitCount += pixel.luminance()[0] > 50 ? 1 : 0;
            }
            assertThat(copy.landmarks().eyes().left().x())
                    .isLessThan(copy.landmarks().eyes().right().x());
            assertThat(copy.landmarks().leftMouth().x())
                    .isLessThan(copy.landmarks().rightMouth().x());
        }

        assertThat(hitCount)
                .as("hits among 500 landmarks, some of which are occluded")
                .isGreaterThan(460);
    }

    @Test
    void slidingWindowScoresMatchPerWindowForwardPass() {
        Random random = new Random(1);
        ProposalNetwork proposalNetwork = new ProposalNetwork(new MultilayerPerceptron(
                List.of(createRandomMap(ProposalNetwork.WINDOW.length(), 8, random), createRandomMap(8, 1, random))));

        List<ShapeEstimate> proposals = proposalNetwork.proposeWindows(PHOTO, 40, Double.NEGATIVE_INFINITY);

        assertThat(proposals)
                .hasSizeGreaterThan(200)
                .allSatisfy(proposal -> assertThat(proposal.logOdds())
                        .isCloseTo(
                                proposalNetwork.network()
                                        .apply(ProposalNetwork.extractWindowFeatures(PHOTO, proposal.shape()))[0],
                                within(0.05)));
    }

    private static LinearMap createRandomMap(int inputCount, int outputCount, Random random) {
        LinearMap.Builder map = LinearMap.builder(inputCount, outputCount);
        for (int output = 0; output < outputCount; output++) {
            float[] weights = new float[inputCount];
            for (int i = 0; i < inputCount; i++) {
                weights[i] = (float) random.nextGaussian();
            }
            map.output(output, weights, random.nextFloat());
        }
        return map.build();
    }

    @Test
    void trainedLocatorFitsTrainingFaceIndependentlyOfThreadCount() throws IOException {
        List<LandmarkedPhoto> faces = Collections.nCopies(40, new LandmarkedPhoto(PHOTO, LANDMARKS));
        List<Photo> backgrounds = List.of(Photo.of(TestImages.createNoise(200, 200, 1)));
        Face initial = new Face(new Box(95, 70, 100, 100), new Eyes(new Point(130, 110), new Point(170, 104)), 1);

        LandmarkLocator locator = LandmarkLocator.trainer().copies(4).epochs(1).train(faces, backgrounds);
        LandmarkLocator serial =
                LandmarkLocator.trainer().copies(4).epochs(1).train(faces, backgrounds, Batch.serial());

        Face face = locator.refine(PHOTO, initial);
        assertThat(face.eyes().left().distanceTo(LANDMARKS.eyes().left())).isLessThan(3);
        assertThat(face.eyes().right().distanceTo(LANDMARKS.eyes().right())).isLessThan(3);
        assertThat(face.confidence()).isGreaterThan(0.9);
        assertThat(locator).hasToString("LandmarkLocator[stageCount=5]");
        assertThat(TestImages.saveAndLoad(serial, LandmarkLocator.class, LandmarkLocator.codecs())
                        .refine(PHOTO, initial))
                .isEqualTo(face);
    }

    @Test
    void rejectsTooFewFaces() {
        assertThatThrownBy(() ->
                        LandmarkLocator.trainer().train(List.of(new LandmarkedPhoto(PHOTO, LANDMARKS)), List.of()))
                .hasMessage("faces.size() is 1, but must be at least 20");
    }
}
