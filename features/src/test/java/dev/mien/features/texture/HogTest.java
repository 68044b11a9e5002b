package dev.mien.features.texture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mien.core.image.Image;
import dev.mien.features.TestImages;
import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class HogTest {
    @Test
    void rampVotesForTwoNearestOrientationsAndIsClipped() {
        float[] values = Hog.standard()
                .extract(TestImages.createGray(48, 48, (x, y) -> 2 * x + 2 * y))
                .toArray();

        // 45 degrees lies between the bins at 30 and 50 degrees. The central block of 25 has four identical cells.
        double weaker = 0.25 / Math.sqrt(4 * (0.25 * 0.25 + 0.75 * 0.75));
        double length = Math.sqrt(25 * 4 * (weaker * weaker + 0.2 * 0.2));
        float[] cell = {0, (float) (weaker / length), (float) (0.2 / length), 0, 0, 0, 0, 0, 0};
        assertThat(values).hasSize(25 * 36);
        assertThat(Arrays.copyOfRange(values, 12 * 36, 12 * 36 + 9)).containsExactly(cell, within(1e-5f));
    }

    @Property(seed = "1", tries = 10)
    void mirroredImageProducesMirroredDescriptor(@ForAll long seed) {
        Image image = TestImages.createNoise(24, 16, seed);

        float[] values = Hog.standard().extract(image).toArray();
        float[] mirrored = Hog.standard().extract(image.mirrored()).toArray();

        for (int i = 0; i < values.length; i++) {
            int mirroredIndex = (1 - i / 36) * 36 + (i % 36 / 9 ^ 1) * 9 + (8 - i % 9);
            assertThat(mirrored[mirroredIndex]).isCloseTo(values[i], within(1e-5f));
        }
    }

    @Test
    void constantImageProducesZeroDescriptor() {
        assertThat(Hog.standard()
                        .extract(TestImages.createGray(16, 16, (x, y) -> 9))
                        .toArray())
                .containsOnly(0);
    }
}
