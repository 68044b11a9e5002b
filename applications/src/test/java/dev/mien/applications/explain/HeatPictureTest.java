package dev.mien.applications.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.mien.core.image.Image;
import dev.mien.features.photo.Photo;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HeatPictureTest {
    private static final Image BLACK = Image.gray(120, 60, new byte[120 * 60]);

    /** Attributions of 2 at the upper left and -1 at the lower right. */
    private static final HeatMap HEAT_MAP = new HeatMap(
            "yes",
            0.9,
            BLACK,
            IntStream.range(0, 120 * 60)
                    .mapToDouble(i -> i % 120 < 40 && i / 120 < 30 ? 2 : i % 120 >= 80 && i / 120 >= 30 ? -1 : 0)
                    .toArray());

    @Test
    void positiveAttributionIsOrangeAndNegativeIsBlue() {
        Image image = HEAT_MAP.picture().zoom(2).image();
        assertThat(image).hasToString("240x120 RGB image");
        assertThat(HEAT_MAP.picture().peak()).isCloseTo(2, within(1e-9));
        assertThat(getColor(image, 0, 0)).containsExactly(213, 94, 0);
        assertThat(getColor(image, 239, 119)).containsExactly(90 / 2, (90 + 114) / 2, (90 + 178) / 2);
        assertThat(getColor(image, 239, 0)).containsOnly(90);
    }

    @Test
    void toStringGivesLabelAndTotal() {
        assertThat(HEAT_MAP.toString()).startsWith("HeatMap[label=yes, total=+1200.00");
    }

    @Test
    void fixedScaleClampsLargerAttributions() {
        Image image = HEAT_MAP.picture().fullColourAt(1).zoom(1).image();
        assertThat(getColor(image, 0, 0)).containsExactly(213, 94, 0);
        assertThat(getColor(image, 119, 59)).containsExactly(0, 114, 178);
        assertThatIllegalArgumentException().isThrownBy(() -> HEAT_MAP.picture().fullColourAt(0));
        assertThatIllegalArgumentException().isThrownBy(() -> HEAT_MAP.picture().zoom(35));
    }

    @Test
    void zeroAttributionsRenderGray() {
        assertThat(new HeatMap("yes", 0.5, BLACK, new double[120 * 60])
                        .picture()
                        .zoom(1)
                        .image()
                        .pixels())
                .containsOnly(90);
    }

    @Test
    void pngContainsNoMetadataChunks(@TempDir Path directory) throws IOException {
        Path file = directory.resolve("new/why.png");
        HEAT_MAP.picture().writePng(file);
        assertThat(Photo.read(file).image())
                .isEqualTo(HEAT_MAP.picture().image())
                .hasToString("600x300 RGB image");
        byte[] bytes = Files.readAllBytes(file);
        List<String> chunks = new ArrayList<>();
        for (int offset = 8;
                offset < bytes.length;
                offset += 12 + ByteBuffer.wrap(bytes).getInt(offset)) {
            chunks.add(new String(Arrays.copyOfRange(bytes, offset + 4, offset + 8), StandardCharsets.US_ASCII));
        }
        assertThat(chunks).containsOnly("IHDR", "IDAT", "IEND");
    }

    private static int[] getColor(Image image, int x, int y) {
        byte[] pixels = image.pixels();
        return IntStream.range(0, 3)
                .map(channel -> Byte.toUnsignedInt(pixels[3 * (y * image.width() + x) + channel]))
                .toArray();
    }
}
