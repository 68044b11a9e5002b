package dev.mien.applications.internal.dataset;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mien.core.image.Image;
import dev.mien.core.math.SparseVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NearDuplicateDetectorTest {
    private final Random random = new Random(1);
    private final Image meanFace = addNoise(Image.gray(20, 20, createUniformPixels()), 25);

    @ParameterizedTest
    @ValueSource(ints = {20, 1500})
    void noisyMirroredCopiesMatchOnlyTheirOriginals(int imageCount) {
        // Different images have a correlation of 0.74, and copies one of 0.99.
        List<Image> originals =
                Stream.generate(() -> addNoise(meanFace, 15)).limit(imageCount).toList();
        List<SparseVector> descriptors = Stream.concat(
                        originals.stream(), originals.stream().map(image -> addNoise(image.mirrored(), 4)))
                .map(NearDuplicateDetector::computeDescriptor)
                .toList();

        assertThat(NearDuplicateDetector.findCanonicalIndices(descriptors))
                .isEqualTo(IntStream.range(0, 2 * imageCount)
                        .map(index -> index % imageCount)
                        .toArray());
        List<SparseVector> reversed = new ArrayList<>(descriptors);
        Collections.reverse(reversed);
        List<String> imageIds = new ArrayList<>(NearDuplicateDetector.computeImageIds(reversed));
        Collections.reverse(imageIds);
        assertThat(imageIds).isEqualTo(NearDuplicateDetector.computeImageIds(descriptors));
    }

    @Test
    @Timeout(20)
    void videoFramesFormOneGroupInSubquadraticTime() {
        List<SparseVector> frames = Stream.generate(() -> addNoise(meanFace, 1.5))
                .limit(8000)
                .map(NearDuplicateDetector::computeDescriptor)
                .toList();

        assertThat(NearDuplicateDetector.findCanonicalIndices(frames)).containsOnly(0);
    }

    @Test
    void candidateCountIsLinearEvenIfAllVectorsAreSimilar() {
        int vectorCount = 6000;
        long[] candidateCount = {0};

        SimilarPairSearch.forEachCandidate(
                vectorCount, index -> new float[] {1, index * 1e-6f}, 0.98, (first, second) -> candidateCount[0]++);

        assertThat(candidateCount[0]).isLessThan(1000L * vectorCount);
    }

    private static float[] createUniformPixels() {
        float[] pixels = new float[400];
        Arrays.fill(pixels, 128);
        return pixels;
    }

    private Image addNoise(Image image, double standardDeviation) {
        float[] pixels = image.luminance();
        for (int i = 0; i < pixels.length; i++) {
            pixels[i] += (float) (standardDeviation * random.nextGaussian());
        }
        return Image.gray(20, 20, pixels);
    }
}
