package dev.mien.features.locate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mien.core.image.Image;
import dev.mien.features.TestImages;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class OrientationHistogramsTest {
    /** The direction of each bin, in multiples of 45 degrees clockwise from the positive x axis. */
    private static final List<Integer> BIN_OCTANTS = List.of(0, 4, 2, 6, 1, 3, 7, 5);

    @Property(seed = "1", tries = 20)
    void histogramsMatchTrigonometricReference(@ForAll long seed) {
        assertMatchesReference(TestImages.createNoise(
                OrientationHistograms.countPixels(3), OrientationHistograms.countPixels(2), seed));
    }

    @Test
    void maximumGradientsDoNotOverflow() {
        assertMatchesReference(TestImages.createGray(
                OrientationHistograms.countPixels(3),
                OrientationHistograms.countPixels(2),
                (x, y) -> x % 4 < 2 ? 0 : 255));
    }

    private static void assertMatchesReference(Image image) {
        float[] values = OrientationHistograms.of(image).values();
        assertThat(values).hasSize(3 * 2 * 8);
        for (int cell = 0; cell < 6; cell++) {
            double[] magnitudes = computeReferenceHistogram(image, 4 * (cell % 3) + 4.5, 4 * (cell / 3) + 4.5);
            double total = Arrays.stream(magnitudes).sum() + 2;
            for (int bin = 0; bin < 8; bin++) {
                double expected = Math.sqrt(magnitudes[BIN_OCTANTS.get(bin)] / Math.sqrt(total));
                assertThat((double) values[8 * cell + bin]).isCloseTo(expected, within(1e-3));
            }
        }
    }

    /** Decomposes each gradient along the two adjacent bin directions by the law of sines. */
    private static double[] computeReferenceHistogram(Image image, double centerX, double centerY) {
        float[] intensities = image.luminance();
        int width = image.width();
        double[] magnitudes = new double[8];
        for (int y = 1; y < image.height() - 1; y++) {
            for (int x = 1; x < width - 1; x++) {
                double dx = intensities[y * width + x + 1] - intensities[y * width + x - 1];
                double dy = intensities[(y + 1) * width + x] - intensities[(y - 1) * width + x];
                double weight = Math.max(0, 4 - Math.abs(x - centerX)) * Math.max(0, 4 - Math.abs(y - centerY)) / 256;
                double octants = Math.atan2(dy, dx) / (Math.PI / 4) + 8;
                double residualAngle = (octants - (int) octants) * Math.PI / 4;
                double length = weight * Math.hypot(dx, dy) / Math.sin(Math.PI / 4);
                magnitudes[(int) octants % 8] += length * Math.sin(Math.PI / 4 - residualAngle);
                magnitudes[((int) octants + 1) % 8] += length * Math.sin(residualAngle);
            }
        }
        return magnitudes;
    }
}
