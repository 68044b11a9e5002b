package dev.mien.features.texture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mien.core.image.Image;
import org.junit.jupiter.api.Test;

class PixelsTest {
    private static final Image IMAGE = Image.gray(2, 1, new byte[] {51, 68});

    @Test
    void eachScalingMatchesItsFormula() {
        float sqrtHalf = (float) Math.sqrt(0.5);

        assertThat(Pixels.raw().extract(IMAGE).toArray()).containsExactly(new float[] {0.2f, 4f / 15}, within(1e-6f));
        assertThat(Pixels.unitLength().extract(IMAGE).toArray())
                .containsExactly(new float[] {0.6f, 0.8f}, within(1e-6f));
        assertThat(Pixels.standardised().extract(IMAGE).toArray())
                .containsExactly(new float[] {-sqrtHalf, sqrtHalf}, within(1e-6f));
    }
}
