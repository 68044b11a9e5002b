package dev.mien.features.photo;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.geom.AffineTransform;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class SeparableResamplerTest {
    /** A shear of 1e-11 selects the general path, and moves no sample by a step of its weights. */
    @Property(seed = "1")
    void equalsGeneralResampling(@ForAll long seed, @ForAll @IntRange(max = 3) int quarterTurns, @ForAll boolean rgb) {
        Random random = new Random(seed);
        int width = random.nextInt(1, 40);
        int height = random.nextInt(1, 40);
        int channels = rgb ? 3 : 1;
        byte[] pixels = new byte[width * height * channels];
        random.nextBytes(pixels);
        PixelBuffer source = new PixelBuffer(width, height, channels, pixels);
        double scale = random.nextDouble(0.3, 2);
        double sampleOffset = Math.max(0, (1 - 1 / scale) / 2);
        AffineTransform aligned = AffineTransform.getTranslateInstance(random.nextDouble(30), random.nextDouble(30));
        aligned.quadrantRotate(quarterTurns);
        aligned.scale(random.nextBoolean() ? scale : -scale, scale);
        AffineTransform sheared = new AffineTransform(aligned);
        sheared.shear(1e-11, 1e-11);

        assertThat(SeparableResampler.supports(aligned)).isTrue();
        assertThat(SeparableResampler.supports(sheared)).isFalse();
        assertThat(source.resample(aligned, 23, 17, sampleOffset))
                .isEqualTo(source.resample(sheared, 23, 17, sampleOffset));
    }
}
