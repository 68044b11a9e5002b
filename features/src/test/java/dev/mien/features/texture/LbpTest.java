package dev.mien.features.texture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mien.core.FeatureVector;
import dev.mien.core.image.Image;
import dev.mien.features.TestImages;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LbpTest {
    /** Histograms of scikit-image 0.26's local_binary_pattern(image, 8, radius), excluding the border. */
    private static final int[][] EXPECTED_COUNTS = {
        {
            92, 12, 1, 0, 4, 1, 0, 0, 0, 0, 5, 20, 1, 0, 3, 2, 0, 0, 0, 0, 0, 0, 9, 0, 0, 1, 0, 0, 0, 0, 0, 0, 2, 3, 0,
            2, 1, 0, 2, 0, 0, 0, 0, 1, 8, 0, 9, 2, 1, 0, 0, 1, 0, 8, 0, 0, 25, 88, 92
        },
        {
            38, 4, 2, 3, 4, 1, 0, 0, 0, 0, 0, 9, 0, 0, 0, 0, 2, 1, 0, 0, 0, 1, 3, 4, 1, 0, 0, 0, 0, 3, 2, 0, 0, 0, 3, 7,
            0, 0, 0, 1, 1, 3, 0, 0, 0, 1, 4, 0, 1, 0, 2, 1, 1, 7, 0, 4, 5, 37, 96
        }
    };

    @Test
    void histogramsMatchScikitImage() {
        Image image = TestImages.createGray(20, 24, (x, y) -> (7 * x * x + 3 * y * y + 5 * x * y + 11 * y) % 251);

        FeatureVector features = Lbp.standard().withGrid(1, 1).withRadii(1, 3).extract(image);

        for (int channel = 0; channel < 2; channel++) {
            float[] roots = features.channel(channel).toArray();
            int total = Arrays.stream(EXPECTED_COUNTS[channel]).sum();
            assertThat(IntStream.range(0, 59)
                            .map(bin -> Math.round(roots[bin] * roots[bin] * total))
                            .toArray())
                    .containsExactly(EXPECTED_COUNTS[channel]);
        }
    }

    @Test
    void eachCellDescribesItsOwnRegion() {
        Image constantAboveRamp = TestImages.createGray(22, 42, (x, y) -> y < 26 ? 77 : 80 + 4 * y);

        float[] values = Lbp.standard()
                .withGrid(1, 2)
                .withRadii(1)
                .extract(constantAboveRamp)
                .toArray();

        int allOnesBin = 57;
        assertThat(values[allOnesBin]).isCloseTo((float) Math.sqrt(0.5), within(1e-6f));
        assertThat(values[59 + allOnesBin]).isCloseTo((float) Math.sqrt(0.5 * 5 / 20), within(1e-6f));
    }

    @Test
    void rejectsImageTooSmallForGrid() {
        assertThatThrownBy(() -> Lbp.standard().space(12, 12)).hasMessageContaining("12x12 face is too small");
    }
}
