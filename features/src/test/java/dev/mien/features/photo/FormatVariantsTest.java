package dev.mien.features.photo;

import static dev.mien.features.photo.PhotoReaderTest.assertRejected;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mien.core.image.Image;
import dev.mien.features.TestImages;
import dev.mien.features.photo.PhotoException.Reason;
import dev.mien.testing.ByteMutator;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests variants of PNG, BMP, PNM and GIF that OpenCV or ImageIO alone reject or misread. */
class FormatVariantsTest {
    @ParameterizedTest
    @ValueSource(strings = {"iTXt", "iCCP", "prVt"})
    void pngWithLargeAncillaryChunkIsDecoded(String type) throws IOException {
        Image portrait = TestImages.loadPortrait();

        byte[] file = insertPngChunk(TestImages.encode(portrait, ".png"), type, new byte[9_000_000]);

        assertThat(Photo.read(file, "a.png").image()).isEqualTo(portrait);
    }

    @Test
    void transparentIntensityOfGrayscalePngBecomesGray() throws IOException {
        byte[] opaque = TestImages.encode(Image.gray(2, 1, new byte[] {10, 50}), ".png");

        Photo photo = Photo.read(insertPngChunk(opaque, "tRNS", new byte[] {0, 50}), "a.png");

        assertThat(photo.image().pixels()).containsExactly(10, 10, 10, 128, 128, 128);
    }

    /** ImageMagick encodes each row together with its padding to a multiple of four pixels. */
    @Test
    void runLengthBmpWithEncodedRowPaddingIsDecoded() throws IOException {
        byte[] palette = {30, 20, 10, 0, 60, 50, 40, 0};
        byte[] rowsFromBottom = {3, 1, 1, 0, 0, 0, 2, 0, 1, 1, 1, 0, 0, 0, 0, 1};
        ByteBuffer file = ByteBuffer.allocate(62 + rowsFromBottom.length).order(ByteOrder.LITTLE_ENDIAN);
        file.put((byte) 'B').put((byte) 'M').putInt(file.capacity()).putInt(0).putInt(62);
        file.putInt(40).putInt(3).putInt(2).putShort((short) 1).putShort((short) 8);
        file.putInt(1).putInt(rowsFromBottom.length).putLong(0).putInt(2).putInt(2);
        file.put(palette).put(rowsFromBottom);

        assertThat(Photo.read(file.array(), "a.bmp").image().pixels())
                .containsExactly(10, 20, 30, 10, 20, 30, 40, 50, 60, 40, 50, 60, 40, 50, 60, 40, 50, 60);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "P5 2 1 15 \u0003\u000f",
                "P5 2 1 1000 \0\u00c8\u0003\u00e8",
                "P2 2 1 15 3 15 ",
                "P2 2 1 1000 200 1000 "
            })
    void pnmSamplesAreScaledByMaxValue(String file) throws IOException {
        Photo photo = Photo.read(file.getBytes(StandardCharsets.ISO_8859_1), "a.pgm");

        assertThat(photo.image().pixels()).containsExactly(51, 51, 51, 255, 255, 255);
    }

    @Test
    void gifWhoseDataEndsBeforeLastRowIsDamaged() throws IOException {
        byte[] gif = TestImages.encodeWithImageIo(Png.toBufferedImage(TestImages.createNoise(8, 8, 1)), "gif");
        // Raises the height in the image descriptor, from which ImageIO takes the dimensions.
        gif[new String(gif, StandardCharsets.ISO_8859_1).indexOf(",\0\0\0\0\b\0\b\0") + 7] = 32;

        assertRejected(() -> Photo.read(gif, "a.gif"), Reason.DAMAGED, "only part of the image");
    }

    @ParameterizedTest
    @CsvSource({"heic, mif1, HEIC", "mif1, heic, HEIC", "avif, mif1, AVIF", "mif1, avif, AVIF"})
    void heifWithoutDecoderNamesDependency(String majorBrand, String compatibleBrand, String format) {
        byte[] file =
                ("\0\0\0\30ftyp" + majorBrand + "\0\0\0\0miaf" + compatibleBrand).getBytes(StandardCharsets.ISO_8859_1);

        assertRejected(
                () -> Photo.read(file, "a"), Reason.UNSUPPORTED, format + ". Add the dependency dev.mien:mien-heif");
    }

    private static byte[] insertPngChunk(byte[] png, String type, byte[] data) {
        ByteBuffer chunk = ByteBuffer.allocate(12 + data.length).putInt(data.length);
        chunk.put(type.getBytes(StandardCharsets.US_ASCII)).put(data);
        return ByteMutator.recomputePngChecksums(ByteMutator.replaceRange(png, 33, 0, chunk.array()));
    }
}
