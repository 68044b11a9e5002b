package dev.mien.features.photo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mien.core.image.Image;
import dev.mien.core.image.Point;
import dev.mien.core.image.Similarity;
import dev.mien.features.TestImages;
import java.io.IOException;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RenderingTest {
    private static final Photo CHECKERBOARD =
            Photo.of(TestImages.createGray(1024, 1024, (x, y) -> 255 * ((x + y) % 2)));
    private static final Photo RAMP = Photo.of(TestImages.createGray(256, 256, (x, y) -> x));

    @Property(seed = "1", tries = 30)
    void downscaledCheckerboardAveragesToGrayWithoutAliasing(
            @ForAll @DoubleRange(min = 2, max = 20) double scale,
            @ForAll @DoubleRange(min = -3, max = 3) double angle) {
        Similarity toPhoto = Similarity.around(Point.centerOf(30, 30), new Point(500, 500), scale, angle);

        Image image = CHECKERBOARD.render(toPhoto, 30, 30, Rendering.GREY);

        assertThat(TestImages.computeMeanAbsoluteDifference(image, TestImages.createGray(30, 30, (x, y) -> 128)))
                .isLessThan(1);
    }

    @Property(seed = "1", tries = 50)
    void eachPixelIsSampledAtTransformedPosition(
            @ForAll @DoubleRange(min = 0.2, max = 12) double scale,
            @ForAll @DoubleRange(min = -3, max = 3) double angle,
            @ForAll Rendering rendering) {
        Similarity toPhoto = Similarity.around(Point.centerOf(12, 12), new Point(120, 131), scale, angle);

        float[] intensities = RAMP.render(toPhoto, 12, 12, rendering).luminance();

        for (int i = 0; i < intensities.length; i++) {
            assertThat((double) intensities[i])
                    .isCloseTo(toPhoto.apply(new Point(i % 12, i / 12)).x(), within(1.1));
        }
    }

    @Test
    void borderIsReplicatedAtAnyDistance() {
        assertThat(RAMP.render(new Similarity(1, 0, -2, -9), 5, 1, Rendering.GREY)
                        .pixels())
                .containsExactly(0, 0, 0, 1, 2);
        assertThat(RAMP.render(new Similarity(1, 0, 1e15, 1e15), 1, 1, Rendering.GREY)
                        .luminance())
                .containsExactly(255);
    }

    @ParameterizedTest
    @CsvSource({".jpg, 2600", ".png, 2600", ".jpg, 4500"})
    void largePhotoRendersAtFullResolution(String format, int side) throws IOException {
        Image stripes = TestImages.createGray(side, side, (x, y) -> x < 2000 ? 90 : 255 * (x % 2));
        Photo photo = Photo.read(TestImages.encode(stripes, format), "large");
        Image expected = TestImages.createGray(40, 40, (x, y) -> x < 20 ? 90 : 255 * (x % 2));

        for (Rendering rendering : List.of(Rendering.GREY, Rendering.COLOUR)) {
            Image region = photo.render(new Similarity(1, 0, 1980, side - 30), 40, 40, rendering);
            assertThat(TestImages.computeMeanAbsoluteDifference(TestImages.toGray(region), expected))
                    .isLessThan(2);
        }
    }
}
