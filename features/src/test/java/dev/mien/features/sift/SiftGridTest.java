package dev.mien.features.sift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mien.core.image.Image;
import dev.mien.features.align.FaceAligner;
import dev.mien.features.photo.Photo;
import dev.mien.testing.Portrait;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class SiftGridTest {
    @Property(seed = "1", tries = 20)
    void matchesReferenceOnRandomImages(
            @ForAll @IntRange(min = 1, max = 3) int step,
            @ForAll @IntRange(min = 1, max = 3) int stepsPerCell,
            @ForAll @IntRange(min = 28, max = 41) int width) {
        byte[] pixels = new byte[width * 31];
        new Random(width).nextBytes(pixels);
        assertMatchesReference(new DenseSift(step, step * stepsPerCell), Image.gray(width, 31, pixels), 3);
    }

    @Test
    void matchesReferenceOnFace() throws IOException {
        Image face = FaceAligner.builder().build().align(Photo.read(Portrait.readJpeg(), "portrait"), Portrait.EYES);
        assertThat(assertMatchesReference(DenseSift.DEFAULT, face, 29)).isEqualTo(54 * 69);
    }

    @Test
    void constantImageProducesZeroDescriptor() {
        SiftGrid grid = new SiftGrid(DenseSift.DEFAULT);
        grid.load(Image.gray(13, 13, new byte[169]));
        float[] descriptor = new float[DenseSift.LENGTH];
        grid.describe(0, descriptor, 0);
        assertThat(descriptor).containsOnly(0);
        assertThatThrownBy(() -> grid.load(Image.gray(12, 13, new byte[156]))).hasMessageContaining("at least 13");
    }

    private static int assertMatchesReference(DenseSift sift, Image image, int stride) {
        SiftGrid grid = new SiftGrid(sift);
        grid.load(image);
        float[] actual = new float[DenseSift.LENGTH];
        for (int n = grid.count() - 1; n >= 0; n -= stride) {
            grid.describe(n, actual, 0);
            double[] expected = computeReferenceDescriptor(
                    image, n % grid.columnCount() * sift.step(), n / grid.columnCount() * sift.step(), sift.cellSize());
            assertThat(IntStream.range(0, actual.length)
                            .mapToDouble(i -> actual[i])
                            .toArray())
                    .containsExactly(expected, within(1e-4));
        }
        return grid.count();
    }

    /** Computes a descriptor by accumulating every pixel into every bin with trilinear weights. */
    private static double[] computeReferenceDescriptor(Image image, int left, int top, int size) {
        float[] intensities = image.luminance();
        int width = image.width();
        double[] bins = new double[DenseSift.LENGTH];
        for (int y = Math.max(0, top - size); y < Math.min(image.height(), top + 4 * size); y++) {
            for (int x = Math.max(0, left - size); x < Math.min(width, left + 4 * size); x++) {
                int x0 = Math.max(x - 1, 0);
                int x1 = Math.min(x + 1, width - 1);
                int y0 = Math.max(y - 1, 0);
                int y1 = Math.min(y + 1, image.height() - 1);
                double dx = (intensities[y * width + x1] - intensities[y * width + x0]) / (x1 - x0);
                double dy = (intensities[y1 * width + x] - intensities[y0 * width + x]) / (y1 - y0);
                double octants = Math.atan2(dy, dx) * 4 / Math.PI;
                for (int bin = 0; bin < bins.length; bin++) {
                    bins[bin] += Math.hypot(dx, dy)
                            * computeTriangularWeight((y - top) / (double) size - bin / 32)
                            * computeTriangularWeight((x - left) / (double) size - bin / 8 % 4)
                            * computeTriangularWeight(Math.IEEEremainder(octants - bin % 8, 8));
                }
            }
        }
        return normalizeL2(Arrays.stream(normalizeL2(bins))
                .map(value -> Math.min(value, 0.2))
                .toArray());
    }

    private static double computeTriangularWeight(double offset) {
        return Math.max(0, 1 - Math.abs(offset));
    }

    private static double[] normalizeL2(double[] values) {
        double length =
                Math.sqrt(Arrays.stream(values).map(value -> value * value).sum());
        return Arrays.stream(values)
                .map(value -> length == 0 ? 0 : value / length)
                .toArray();
    }
}
