package dev.mien.features.photo;

import static dev.mien.features.photo.PhotoReaderTest.assertRejected;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mien.core.image.Image;
import dev.mien.features.TestImages;
import dev.mien.features.photo.PhotoException.Reason;
import dev.mien.testing.TiffBuilder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Encodes a known image as TIFF 6.0 specifies, in each combination of color space, depth, layout and compression. */
class TiffVariantsTest {
    private static final int WIDTH = 21;
    private static final int HEIGHT = 19;

    private enum Samples {
        RGB(2, 3, 0),
        RGB_STRAIGHT_ALPHA(2, 4, 2),
        RGB_ASSOCIATED_ALPHA(2, 4, 1),
        GRAY_STRAIGHT_ALPHA(1, 2, 2),
        CMYK(5, 4, 0),
        CMYK_STRAIGHT_ALPHA(5, 5, 2);

        private final int photometric;
        private final int count;
        private final int alphaType;

        Samples(int photometric, int count, int alphaType) {
            this.photometric = photometric;
            this.count = count;
            this.alphaType = alphaType;
        }

        /** Returns a sample in [0, 1]. Black ink is constant at 20%. */
        double computeSample(int x, int y, int index) {
            if (alphaType != 0 && index == count - 1) {
                return computeAlpha(x);
            } else if (photometric == 5) {
                return index == 3 ? 0.2 : 1 - computeColor(x, y, index) / 0.8;
            }
            return computeColor(x, y, index) * (alphaType == 1 ? computeAlpha(x) : 1);
        }

        double computeColor(int x, int y, int channel) {
            return (7 * x + 13 * y + (photometric == 1 ? 0 : 50 * channel)) % 200 / 255.0;
        }

        double computeAlpha(int x) {
            return alphaType == 0 ? 1 : x % 6 / 5.0;
        }
    }

    /** With {@code deflated}, rows are also horizontally differenced. */
    private record Variant(Samples samples, int bits, boolean planar, boolean tiled, boolean deflated) {}

    @ParameterizedTest
    @EnumSource
    void everyDepthLayoutAndCompressionDecodesToSameImage(Samples samples) throws IOException {
        for (int flags = 0; flags < 16; flags++) {
            Variant variant =
                    new Variant(samples, (flags & 1) == 0 ? 8 : 16, (flags & 2) != 0, (flags & 4) != 0, flags >= 8);
            byte[] pixels = Photo.read(
                            createTiff(variant, encodeChunks(variant)).toBytes(), variant.toString())
                    .image()
                    .pixels();

            double maxError = 0;
            for (int i = 0; i < 3 * WIDTH * HEIGHT; i++) {
                int x = i / 3 % WIDTH;
                double alpha = samples.computeAlpha(x);
                double expected = 255 * samples.computeColor(x, i / 3 / WIDTH, i % 3) * alpha + 128 * (1 - alpha);
                maxError = Math.max(maxError, Math.abs(Byte.toUnsignedInt(pixels[i]) - expected));
            }
            assertThat(maxError).as(variant.toString()).isLessThan(2);
        }
    }

    @ParameterizedTest
    @CsvSource({"8, false, 0", "8, false, 10", "8, true, 10", "16, true, 10"})
    void stripWithMissingDataIsDamage(int bits, boolean deflated, int retainedLength) throws IOException {
        Variant variant = new Variant(Samples.RGB, bits, false, false, deflated);
        List<byte[]> chunks = encodeChunks(variant);
        chunks.set(1, Arrays.copyOf(chunks.get(1), retainedLength));
        byte[] file = createTiff(variant, chunks).toBytes();

        assertRejected(() -> Photo.read(file, "a.tif"), Reason.DAMAGED, "a.tif is damaged");
    }

    @Test
    void floatingPointSamplesAreUnsupported() throws IOException {
        Variant variant = new Variant(Samples.RGB, 16, false, false, false);
        byte[] file =
                createTiff(variant, encodeChunks(variant)).addShort(339, 3).toBytes();

        assertRejected(() -> Photo.read(file, "a.tif"), Reason.UNSUPPORTED, "floating-point samples");
    }

    @ParameterizedTest
    @CsvSource({"II", "MM"})
    void bigTiffIsDecodedInDisplayOrientation(String orderMark) throws IOException {
        int[][] entries = {{256, 3}, {257, 2}, {258, 8}, {262, 1}, {273, 16}, {274, 6}, {279, 6}};
        ByteBuffer file = ByteBuffer.allocate(40 + 20 * entries.length)
                .order(orderMark.equals("II") ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
        file.put(orderMark.getBytes(StandardCharsets.US_ASCII));
        file.putShort((short) 43).putShort((short) 8).putShort((short) 0).putLong(24);
        file.put(new byte[] {1, 2, 3, 4, 5, 6, 0, 0}).putLong(entries.length);
        for (int[] entry : entries) {
            file.putShort((short) entry[0]).putShort((short) TiffBuilder.SHORT).putLong(1);
            file.putShort((short) entry[1]).put(new byte[6]);
        }

        Image image = TestImages.toGray(Photo.read(file.array(), "a.tif").image());

        assertThat(image).isEqualTo(Image.gray(2, 3, new byte[] {4, 1, 5, 2, 6, 3}));
    }

    /** Returns tiles of 16x16 pixels or strips of 5 rows. */
    private static List<byte[]> encodeChunks(Variant variant) throws IOException {
        List<byte[]> chunks = new ArrayList<>();
        for (int plane = 0; plane < (variant.planar() ? variant.samples().count : 1); plane++) {
            for (int top = 0; top < HEIGHT; top += variant.tiled() ? 16 : 5) {
                for (int left = 0; left < WIDTH; left += variant.tiled() ? 16 : WIDTH) {
                    ByteArrayOutputStream chunk = new ByteArrayOutputStream();
                    try (OutputStream out = variant.deflated() ? new DeflaterOutputStream(chunk) : chunk) {
                        for (int y = top; y < (variant.tiled() ? top + 16 : Math.min(HEIGHT, top + 5)); y++) {
                            writeRow(variant, plane, left, y, out);
                        }
                    }
                    chunks.add(chunk.toByteArray());
                }
            }
        }
        return chunks;
    }

    private static void writeRow(Variant variant, int plane, int left, int y, OutputStream out) throws IOException {
        int[] previous = new int[variant.samples().count];
        for (int x = left; x < left + (variant.tiled() ? 16 : WIDTH); x++) {
            for (int index = plane; index < (variant.planar() ? plane + 1 : previous.length); index++) {
                int sample =
                        (int) Math.round(variant.samples().computeSample(x, y, index) * ((1 << variant.bits()) - 1));
                int stored = variant.deflated() ? sample - previous[index] : sample;
                previous[index] = sample;
                if (variant.bits() == 16) {
                    out.write(stored >> 8);
                }
                out.write(stored);
            }
        }
    }

    private static TiffBuilder createTiff(Variant variant, List<byte[]> chunks) {
        int count = chunks.size();
        ByteBuffer data = ByteBuffer.allocate(
                8 * count + chunks.stream().mapToInt(chunk -> chunk.length).sum());
        data.position(8 * count);
        for (int i = 0; i < count; i++) {
            data.putInt(4 * i, TiffBuilder.DATA_OFFSET + data.position());
            data.putInt(4 * (count + i), chunks.get(i).length).put(chunks.get(i));
        }
        TiffBuilder tiff = TiffBuilder.withData(data.array())
                .addShort(256, WIDTH)
                .addShort(257, HEIGHT)
                .addShort(258, variant.bits())
                .addShort(259, variant.deflated() ? 8 : 1)
                .addShort(262, variant.samples().photometric)
                .addShort(277, variant.samples().count)
                .addShort(284, variant.planar() ? 2 : 1)
                .addEntry(variant.tiled() ? 324 : 273, TiffBuilder.LONG, count, TiffBuilder.DATA_OFFSET)
                .addEntry(variant.tiled() ? 325 : 279, TiffBuilder.LONG, count, TiffBuilder.DATA_OFFSET + 4 * count);
        if (variant.deflated()) {
            tiff.addShort(317, 2);
        }
        if (variant.samples().alphaType != 0) {
            tiff.addShort(338, variant.samples().alphaType);
        }
        return variant.tiled() ? tiff.addShort(322, 16).addShort(323, 16) : tiff.addShort(278, 5);
    }
}
