package dev.mien.features.extract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mien.core.FeatureVector;
import dev.mien.core.batch.Batch;
import dev.mien.core.image.Image;
import dev.mien.features.align.FaceAligner;
import dev.mien.features.llc.Codebook;
import dev.mien.features.llc.LlcEncoder;
import dev.mien.features.photo.Photo;
import dev.mien.features.sift.DenseSift;
import dev.mien.features.sift.SiftGrid;
import dev.mien.testing.Portrait;
import dev.mien.testing.RandomArrays;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LlcPyramidTest {
    private static final int WORD_COUNT = 300;
    private static Image face;
    private static List<Image> trainingFaces;
    private static Codebook codebook;

    @BeforeAll
    static void learnCodebook() throws IOException {
        Photo photo = Photo.read(Portrait.readJpeg(), "portrait");
        face = FaceAligner.builder().build().align(photo, Portrait.EYES);
        trainingFaces = Stream.of(0.3, 0.5)
                .map(span -> FaceAligner.builder().eyeSpan(span).build().align(photo, Portrait.EYES))
                .toList();
        codebook = Codebook.learner().words(WORD_COUNT).learn(trainingFaces);
    }

    @Test
    void exactPyramidMatchesReferenceImplementation() {
        SiftGrid grid = new SiftGrid(codebook.sift());
        grid.load(face);
        float[][] words = codebook.words();
        float[] expected = new float[21 * WORD_COUNT];
        float[] descriptor = new float[DenseSift.LENGTH];
        for (int n = 0; n < grid.count(); n++) {
            grid.describe(n, descriptor, 0);
            double[] code = computeReferenceCode(descriptor, words);
            double x = (n % 54 * 2 + 6.5) / 120;
            double y = (n / 54 * 2 + 6.5) / 150;
            for (int cell :
                    new int[] {0, 1 + 2 * (int) (2 * y) + (int) (2 * x), 5 + 4 * (int) (4 * y) + (int) (4 * x)}) {
                for (int word = 0; word < WORD_COUNT; word++) {
                    expected[cell * WORD_COUNT + word] =
                            Math.max(expected[cell * WORD_COUNT + word], (float) code[word]);
                }
            }
        }

        FeatureVector actual = FeatureExtractor.llcPyramid(codebook).exact().extract(face);

        for (int cell = 0; cell < 21; cell++) {
            float[] channel = Arrays.copyOfRange(expected, cell * WORD_COUNT, (cell + 1) * WORD_COUNT);
            assertThat(actual.channel(cell).squaredNorm()).isCloseTo(1, within(1e-5));
            assertThat(actual.channel(cell).dot(channel) / Math.sqrt(RandomArrays.dot(channel, channel)))
                    .isGreaterThan(0.9995);
        }
    }

    @Test
    void codesMatchReferenceImplementation() {
        SiftGrid grid = new SiftGrid(codebook.sift());
        grid.load(face);
        float[] descriptor = new float[DenseSift.LENGTH];
        LlcEncoder encoder = LlcEncoder.exact(codebook);
        for (int n = 0; n < grid.count(); n += 97) {
            grid.describe(n, descriptor, 0);
            double[] actual = new double[WORD_COUNT];
            encoder.encode(
                    descriptor,
                    1,
                    (descriptorIndex, words, coefficients) ->
                            IntStream.range(0, words.length).forEach(k -> actual[words[k]] = coefficients[k]));
            assertThat(actual).containsExactly(computeReferenceCode(descriptor, codebook.words()), within(1e-3));
        }
    }

    @Test
    void approximateSearchIsCloseToExactInSameFeatureSpace() {
        LlcPyramid pyramid = FeatureExtractor.llcPyramid(codebook);
        FeatureVector approximate = pyramid.extract(face);
        FeatureVector exact = pyramid.exact().extract(face);
        assertThat(approximate.space()).isEqualTo(exact.space());
        assertThat(approximate.values().dot(exact.toArray()) / 21).isGreaterThan(0.99);
    }

    @Test
    void bufferReuseAcrossThreadsDoesNotAffectFeatures() {
        LlcPyramid pyramid = FeatureExtractor.llcPyramid(codebook);
        List<Image> faces = List.of(
                face, trainingFaces.get(0), Image.gray(40, 30, new byte[1200]), face, trainingFaces.get(1), face);
        List<FeatureVector> expected = faces.stream()
                .map(image -> FeatureExtractor.llcPyramid(codebook).extract(image))
                .toList();
        assertThat(Batch.onAllCores().map("faces", faces, pyramid::extract)).isEqualTo(expected);
    }

    @Test
    void codebookFingerprintIsSerializedAndDependsOnSeed(@TempDir Path directory) throws IOException {
        Codebook small = Codebook.learner().words(8).learn(trainingFaces, Batch.serial());
        small.save(directory.resolve("words.mien"));
        assertThat(Codebook.load(directory.resolve("words.mien")).fingerprint())
                .isEqualTo(Codebook.learner().words(8).learn(trainingFaces).fingerprint())
                .isNotEqualTo(
                        Codebook.learner().words(8).seed(1).learn(trainingFaces).fingerprint());
    }

    @Test
    void toStringReportsSettings() {
        assertThat(codebook).hasToString("Codebook[wordCount=300, sift=DenseSift[step=2, cellSize=4]]");
        assertThat(FeatureExtractor.llcPyramid(codebook)).hasToString("LlcPyramid[wordCount=300, exact=false]");
    }

    /** Computes approximated LLC (Wang et al.) by brute-force search and double-precision Gauss-Jordan elimination. */
    private static double[] computeReferenceCode(float[] descriptor, float[][] words) {
        float[][] shifted = new float[words.length][descriptor.length];
        double[] distances = new double[words.length];
        for (int word = 0; word < words.length; word++) {
            for (int i = 0; i < descriptor.length; i++) {
                shifted[word][i] = words[word][i] - descriptor[i];
                distances[word] += shifted[word][i] * shifted[word][i];
            }
        }
        List<Integer> nearest = IntStream.range(0, words.length)
                .boxed()
                .sorted(Comparator.comparingDouble(word -> distances[word]))
                .limit(5)
                .toList();
        double trace = nearest.stream().mapToDouble(word -> distances[word]).sum();
        double[][] system = new double[5][6];
        for (int i = 0; i < 5; i++) {
            for (int j = 0; j < 5; j++) {
                system[i][j] = RandomArrays.dot(shifted[nearest.get(i)], shifted[nearest.get(j)])
                        + (i == j ? 1e-4 * trace : 0);
            }
            system[i][5] = 1;
        }
        for (int pivot = 0; pivot < 5; pivot++) {
            for (int row = 0; row < 5; row++) {
                double factor = row == pivot ? 0 : system[row][pivot] / system[pivot][pivot];
                for (int j = 0; j < 6; j++) {
                    system[row][j] -= factor * system[pivot][j];
                }
            }
        }
        double[] code = new double[words.length];
        IntStream.range(0, 5).forEach(i -> code[nearest.get(i)] = system[i][5] / system[i][i]);
        double sum = Arrays.stream(code).sum();
        return Arrays.stream(code).map(value -> value / sum).toArray();
    }
}
