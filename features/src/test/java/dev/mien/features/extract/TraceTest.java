package dev.mien.features.extract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mien.core.image.Image;
import dev.mien.features.TestImages;
import dev.mien.features.filter.FaceFilter;
import dev.mien.features.llc.Codebook;
import dev.mien.features.llc.LlcEncoder;
import dev.mien.features.sift.DenseSift;
import dev.mien.features.sift.SiftGrid;
import dev.mien.features.texture.Hog;
import dev.mien.features.texture.Lbp;
import dev.mien.features.texture.Pixels;
import dev.mien.testing.RandomArrays;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class TraceTest {
    private static final int WORD_COUNT = 16;
    private static final Codebook CODEBOOK =
            Codebook.learner().words(WORD_COUNT).learn(List.of(TestImages.createNoise(48, 48, 1)));
    private static final LlcPyramid PYRAMID =
            FeatureExtractor.llcPyramid(CODEBOOK).exact();

    @Property(tries = 25, seed = "1")
    void totalAttributionIsConserved(
            @ForAll @IntRange(min = 16, max = 45) int width,
            @ForAll @IntRange(min = 16, max = 45) int height,
            @ForAll @IntRange(max = 45) int constantColumnCount) {
        Random random = new Random(width);
        Image face = TestImages.createGray(width, height, (x, y) -> x < constantColumnCount ? 90 : random.nextInt(256));
        FeatureExtractor joined = JoinedExtractor.of(FaceFilter.ellipse().before(Hog.standard()), Pixels.unitLength());
        for (FeatureExtractor extractor : List.of(PYRAMID, Lbp.standard(), Hog.standard(), Pixels.raw(), joined)) {
            float[] attributions =
                    RandomArrays.generateGaussian(extractor.space(width, height).length(), random);
            double expectedTotal = IntStream.range(0, attributions.length)
                    .mapToDouble(i -> attributions[i])
                    .sum();
            assertThat(Arrays.stream(Trace.of(extractor, face, attributions)).sum())
                    .isCloseTo(expectedTotal, within(1e-4));
        }
    }

    @Test
    void pooledValueIsAttributedToArgmaxDescriptor() {
        Image face = TestImages.createNoise(64, 64, 2);
        float[][] codes = computeCodes(face);
        for (int channel : new int[] {0, 2, 3, 11, 20}) {
            int side = channel == 0 ? 1 : channel < 5 ? 2 : 4;
            int cell = channel - (side * side - 1) / 3;
            int word = channel % WORD_COUNT;
            int argmax = IntStream.range(0, codes.length)
                    .filter(n -> (n / 26 * 2 + 6) * side / 64 * side + (n % 26 * 2 + 6) * side / 64 == cell)
                    .reduce((a, b) -> codes[b][word] > codes[a][word] ? b : a)
                    .orElseThrow();
            int x = argmax % 26 * 2 + 6;
            int y = argmax / 26 * 2 + 6;
            assertThat(codes[argmax][word]).isPositive();
            assertThat(computeBoundingBox(traceSingleFeature(PYRAMID, face, channel * WORD_COUNT + word), 64))
                    .containsExactly(Math.max(0, x - 9), Math.max(0, y - 9), Math.min(63, x + 9), Math.min(63, y + 9));
        }
    }

    @Test
    void descriptorAttributionFollowsGradientMagnitude() {
        Image step = TestImages.createGray(13, 13, (x, y) -> x < 5 ? 0 : 200);
        double[] sums = traceSingleFeature(PYRAMID, step, 0);
        assertThat(IntStream.range(0, 13)
                        .mapToDouble(y -> sums[13 * y + 4] + sums[13 * y + 5])
                        .sum())
                .isCloseTo(1, within(1e-6));
    }

    @Test
    void lbpBinIsAttributedToMatchingPixelsOrToItsCellIfEmpty() {
        Image spots = TestImages.createGray(22, 12, (x, y) -> y == 5 && (x == 3 || x == 13 || x == 17) ? 200 : 50);
        Lbp lbp = Lbp.standard().withGrid(2, 1).withRadii(2, 1);
        int localMaximumBin = 3 * 59;
        double[] sums = traceSingleFeature(lbp, spots, localMaximumBin);
        assertThat(new double[] {sums[5 * 22 + 13], sums[5 * 22 + 17]}).containsOnly(0.5);
        assertThat(computeBoundingBox(traceSingleFeature(lbp, spots, localMaximumBin + 1), 22))
                .containsExactly(11, 1, 20, 10);
    }

    @Test
    void hogValueIsAttributedToEdgesOfItsOrientationNearItsCell() {
        Image cross = TestImages.createGray(32, 32, (x, y) -> (x < 20 ? 0 : 100) + (y < 12 ? 0 : 100));
        int middleBlock = 4 * 36;
        int thirdCellOfSecondRow = middleBlock + 9;
        int horizontalGradient = 0;
        int verticalGradient = 4;
        assertThat(computeBoundingBox(
                        traceSingleFeature(Hog.standard(), cross, thirdCellOfSecondRow + horizontalGradient), 32))
                .containsExactly(19, 4, 20, 19);
        assertThat(computeBoundingBox(
                        traceSingleFeature(Hog.standard(), cross, thirdCellOfSecondRow + verticalGradient), 32))
                .containsExactly(12, 11, 27, 12);
    }

    @Test
    void joinedExtractorsTraceTheirOwnAttributionsAndFilteredImages() {
        Image face = TestImages.createNoise(20, 16, 3);
        FaceFilter filter = FaceFilter.tanTriggs();
        FeatureExtractor joined = JoinedExtractor.of(Pixels.raw(), filter.before(Hog.standard()));
        assertThat(computeBoundingBox(traceSingleFeature(joined, face, 3 * 20 + 7), 20))
                .containsExactly(7, 3, 7, 3);
        assertThat(traceSingleFeature(joined, face, 20 * 16 + 5))
                .isEqualTo(traceSingleFeature(Hog.standard(), filter.apply(face), 5));
    }

    @Test
    void rejectsAttributionsOfWrongLength() {
        assertThatThrownBy(() -> Trace.of(Pixels.raw(), TestImages.createNoise(4, 4, 0), new float[15]))
                .hasMessageContaining("attributions.length is 15, but must be 16");
    }

    private static float[][] computeCodes(Image face) {
        SiftGrid grid = new SiftGrid(CODEBOOK.sift());
        grid.load(face);
        float[] descriptors = new float[grid.count() * DenseSift.LENGTH];
        IntStream.range(0, grid.count()).forEach(n -> grid.describe(n, descriptors, n * DenseSift.LENGTH));
        float[][] codes = new float[grid.count()][WORD_COUNT];
        LlcEncoder.exact(CODEBOOK).encode(descriptors, grid.count(), (n, words, coefficients) -> {
            for (int k = 0; k < LlcEncoder.NEIGHBOR_COUNT; k++) {
                codes[n][words[k]] = coefficients[k];
            }
        });
        return codes;
    }

    private static double[] traceSingleFeature(FeatureExtractor extractor, Image face, int featureIndex) {
        float[] attributions =
                new float[extractor.space(face.width(), face.height()).length()];
        attributions[featureIndex] = 1;
        return Trace.of(extractor, face, attributions);
    }

    /** Returns the inclusive left, top, right and bottom bounds of the pixels with a nonzero attribution. */
    private static int[] computeBoundingBox(double[] sums, int width) {
        int[] pixels = IntStream.range(0, sums.length).filter(i -> sums[i] != 0).toArray();
        int[] columns = Arrays.stream(pixels).map(i -> i % width).sorted().toArray();
        int last = pixels.length - 1;
        return new int[] {columns[0], pixels[0] / width, columns[last], pixels[last] / width};
    }
}
