package dev.mien.features.photo;

import static dev.mien.features.photo.PhotoReaderTest.assertRejected;
import static org.assertj.core.api.Assertions.assertThat;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMWRITE_JPEG_PROGRESSIVE;

import com.sun.management.ThreadMXBean;
import dev.mien.core.image.Similarity;
import dev.mien.features.TestImages;
import dev.mien.features.photo.PhotoException.Reason;
import dev.mien.testing.TiffBuilder;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests that the parsed header matches what the decoder uses, and that small files have bounded decoding cost. */
class DecoderLimitsTest {
    private static final int WIDTH = 256;
    private static final int HEIGHT = 257;
    private static final int ORIENTATION = 274;
    private static final int TILE_WIDTH = 322;
    private static final int TILE_HEIGHT = 323;
    private static final String START_OF_SCAN = "\u00ff\u00da";

    /** Creates a grayscale TIFF without width and height tags. */
    private static TiffBuilder createGrayTiff(byte[] pixels) {
        return TiffBuilder.withData(pixels)
                .addShort(258, 8)
                .addShort(262, 1)
                .addShort(273, TiffBuilder.DATA_OFFSET)
                .addShort(279, pixels.length);
    }

    /** The expected pixels follow from the definition of the Orientation tag in TIFF 6.0. */
    @ParameterizedTest
    @CsvSource({
        "1, 3, abcdef",
        "2, 3, cbafed",
        "3, 3, fedcba",
        "4, 3, defabc",
        "5, 2, adbecf",
        "6, 2, daebfc",
        "7, 2, fcebda",
        "8, 2, cfbead"
    })
    void tiffOrientationIsAppliedExactlyOnce(int orientation, int width, String expectedPixels) throws IOException {
        TiffBuilder tiff = createGrayTiff("abcdef".getBytes(StandardCharsets.US_ASCII))
                .addShort(WIDTH, 3)
                .addShort(HEIGHT, 2);

        Photo photo = Photo.read(tiff.addShort(ORIENTATION, orientation).toBytes(), "a.tif");

        assertThat(photo.render(Similarity.IDENTITY, width, 6 / width, Rendering.GREY)
                        .pixels())
                .asString()
                .isEqualTo(expectedPixels);
        assertThat(photo.width()).isEqualTo(width);
    }

    @Test
    void mirroredTiffPreservesTileOrder() throws IOException {
        ByteBuffer data = ByteBuffer.allocate(8 + 2048)
                .putInt(TiffBuilder.DATA_OFFSET + 8)
                .putInt(TiffBuilder.DATA_OFFSET + 8 + 1024);
        IntStream.range(0, 2048).forEach(i -> data.put((byte) (i / 1024 * 32 + i % 32)));
        TiffBuilder tiff = TiffBuilder.withData(data.array())
                .addShort(WIDTH, 50)
                .addShort(HEIGHT, 32)
                .addShort(258, 8)
                .addShort(262, 1);
        tiff.addShort(TILE_WIDTH, 32)
                .addShort(TILE_HEIGHT, 32)
                .addEntry(324, TiffBuilder.LONG, 2, TiffBuilder.DATA_OFFSET)
                .addEntry(325, TiffBuilder.SHORT, 2, 1024 << 16 | 1024);

        Photo photo = Photo.read(tiff.addShort(ORIENTATION, 2).toBytes(), "a.tif");

        assertThat(photo.render(Similarity.IDENTITY, 50, 32, Rendering.GREY).pixels())
                .isEqualTo(TestImages.createGray(50, 32, (x, y) -> 49 - x).pixels());
    }

    @Test
    void rejectsTiffSizeMaskedByDuplicateTagOrInvalidType() {
        TiffBuilder duplicateTags = createGrayTiff(new byte[6])
                .addShort(WIDTH, 20_000)
                .addShort(HEIGHT, 20_000)
                .addShort(WIDTH, 3)
                .addShort(HEIGHT, 2);
        TiffBuilder long8Tags = createGrayTiff(
                        ByteBuffer.allocate(8).putLong(20_000).array())
                .addEntry(WIDTH, 16, 1, TiffBuilder.DATA_OFFSET)
                .addEntry(HEIGHT, 16, 1, TiffBuilder.DATA_OFFSET);

        assertRejected(() -> Photo.read(duplicateTags.toBytes(), "a.tif"), Reason.TOO_LARGE, "20000x20000");
        assertRejected(() -> Photo.read(long8Tags.toBytes(), "a.tif"), Reason.DAMAGED, "has no valid dimensions");
    }

    @Test
    void rejectsSmallTiffWithOversizedTiles() {
        TiffBuilder tiff = createGrayTiff(new byte[6])
                .addShort(WIDTH, 3)
                .addShort(HEIGHT, 2)
                .addShort(TILE_WIDTH, 12_000)
                .addShort(TILE_HEIGHT, 12_000);

        assertRejected(() -> Photo.read(tiff.toBytes(), "a.tif"), Reason.DAMAGED, "tiles of 12000x12000");
    }

    @Test
    void sideAboveOpenCvLimitIsReportedAsTooLarge() throws IOException {
        IntFunction<byte[]> strip =
                width -> ("P5 " + width + " 1 255 " + "x".repeat(width)).getBytes(StandardCharsets.US_ASCII);

        assertThat(Photo.read(strip.apply(1 << 20), "a.pgm").width()).isEqualTo(1 << 20);
        assertRejected(() -> Photo.read(strip.apply((1 << 20) + 1), "a.pgm"), Reason.TOO_LARGE, "1048577x1");
    }

    @Test
    void rejectsJpegWithTooManyScans() {
        byte[] file = repeatLastScan(
                TestImages.encode(TestImages.createNoise(8, 8, 1), ".jpg", IMWRITE_JPEG_PROGRESSIVE, 1), 1000);

        assertRejected(() -> Photo.read(file, "a.jpg"), Reason.DAMAGED, "over 500 scans");
    }

    @Test
    void onlySingleScanJpegIsStreamable() throws IOException {
        byte[] file = TestImages.encode(TestImages.createNoise(8, 8, 1), ".jpg");
        DecodingLimits limits = new DecodingLimits(1 << 20, 1 << 20, 1 << 30);

        assertThat(JpegParser.parse(file, "a", limits).streamable()).isTrue();
        assertThat(JpegParser.parse(repeatLastScan(file, 2), "a", limits).streamable())
                .isFalse();
    }

    @Test
    void aliasedExifValuesAllocateBoundedMemory() {
        TiffBuilder tiff = TiffBuilder.withData(new byte[100_000]).addShort(ORIENTATION, 6);
        IntStream.range(0, 2000)
                .forEach(i -> tiff.addEntry(2000 + i, TiffBuilder.LONG, 25_000, TiffBuilder.DATA_OFFSET));

        assertParsesOrientationInBoundedMemory(tiff.toBytes());
    }

    @Test
    void overlappingExifDirectoriesAllocateBoundedMemory() {
        ByteBuffer data = ByteBuffer.allocate(200_000);
        IntStream.range(0, 2000).forEach(i -> data.putInt(TiffBuilder.DATA_OFFSET + 8010 + 12 * i));
        while (data.remaining() >= 12) {
            data.putShort((short) data.position())
                    .putShort((short) TiffBuilder.LONG)
                    .putInt(1)
                    .putInt(2001);
        }

        assertParsesOrientationInBoundedMemory(TiffBuilder.withData(data.array())
                .addShort(ORIENTATION, 6)
                .addEntry(0x8769, TiffBuilder.LONG, 2000, TiffBuilder.DATA_OFFSET)
                .toBytes());
    }

    @Test
    void yearAndGeotagAreReadAfterOtherTiffSubdirectories() {
        Exif exif = Exif.parse(TiffBuilder.withDateAndGps()
                .addEntry(0x14a, TiffBuilder.LONG, 1, TiffBuilder.DATA_OFFSET + 20)
                .toBytes());

        assertThat(exif.year()).hasValue(1987);
        assertThat(exif.geotag().flatMap(Geotag::place)).hasValue(new Place(-33.5, -70.25));
    }

    private static void assertParsesOrientationInBoundedMemory(byte[] block) {
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        long before = threads.getCurrentThreadAllocatedBytes();

        assertThat(Exif.parse(block).orientation()).isEqualTo(6);
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(30_000_000);
    }

    private static byte[] repeatLastScan(byte[] jpeg, int repeatCount) {
        String file = new String(jpeg, StandardCharsets.ISO_8859_1);
        int scan = file.lastIndexOf(START_OF_SCAN);
        int end = file.length() - 2;
        return (file.substring(0, scan) + file.substring(scan, end).repeat(repeatCount) + file.substring(end))
                .getBytes(StandardCharsets.ISO_8859_1);
    }
}
