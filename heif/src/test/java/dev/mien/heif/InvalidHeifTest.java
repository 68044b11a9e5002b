package dev.mien.heif;

import static dev.mien.heif.Fixtures.findPayload;
import static dev.mien.heif.Fixtures.readFile;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.mien.features.photo.Photo;
import dev.mien.features.photo.PhotoException;
import dev.mien.features.photo.PhotoException.Reason;
import dev.mien.features.photo.PhotoReader;
import dev.mien.testing.ByteMutator;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks that the error for a truncated, corrupt, oversized or unsupported file names the file and the cause. */
class InvalidHeifTest {
    private static final String NAME = "IMG_0001";

    @ParameterizedTest
    @ValueSource(strings = {"10-bit.heic", "alpha.heic", "grid.heic", "transformed.avif", "alpha-grid.avif"})
    void everyPrefixIsTruncated(String name) {
        byte[] file = readFile(name);
        for (int length = file.length - 1; length >= 12; length -= 23) {
            assertRejected(Arrays.copyOf(file, length), Reason.TRUNCATED, "");
        }
    }

    /** An interrupted copy into a preallocated file leaves zeros. */
    @ParameterizedTest
    @CsvSource({"10-bit.heic,HEVC", "grid.heic,HEVC", "bt709-limited.avif,AV1"})
    void zeroFilledDataIsDamaged(String name, String codec) {
        byte[] file = readFile(name);
        Arrays.fill(file, file.length - 1000, file.length, (byte) 0);

        assertRejected(file, Reason.DAMAGED, codec);
    }

    @Test
    void pixelLimitAppliesToTheWholeGrid() throws PhotoException {
        byte[] file = readFile("grid.heic");
        PhotoReader reader = PhotoReader.standard();

        assertThat(reader.withMaxPixels(144 * 200).read(file, NAME).width()).isEqualTo(200);
        assertThatExceptionOfType(PhotoException.class)
                .isThrownBy(() -> reader.withMaxPixels(144 * 200 - 1).read(file, NAME))
                .withMessageContaining("144x200 exceeds the limit");
    }

    /** Decoding would fail with another reason, because the frame is smaller than the declared size. */
    @ParameterizedTest
    @ValueSource(strings = {"10-bit.heic", "ycgco.avif"})
    void pixelLimitIsCheckedBeforeDecoding(String name) {
        assertRejected(declareSize(name, 30_000, 30_000), Reason.TOO_LARGE, "30000x30000");
    }

    @ParameterizedTest
    @CsvSource({
        "10-bit.heic,8,cannot be decoded to 8x8",
        "ycgco.avif,8,28800 pixels; expected 8x8",
        "animated.avif,8,28800 pixels; expected 8x8",
        "10-bit.heic,400,144x200; expected 400x400",
        "ycgco.avif,400,144x200; expected 400x400",
        "ycgco.avif,0,0x0"
    })
    void frameMustHaveTheDeclaredSize(String name, int side, String detail) {
        assertRejected(declareSize(name, side, side), Reason.DAMAGED, detail);
    }

    @Test
    void cropDoesNotHideAnOversizedFrame() {
        assertRejected(declareSize("transformed.avif", 30_000, 30_000), Reason.DAMAGED, "for an image of 120x160");
    }

    @Test
    void gridThatContainsItselfIsRejected() {
        byte[] file = readFile("grid.heic");
        Fixtures.replaceType(file, "irot", "free");
        ByteBuffer reference = findPayload(file, "dimg");
        reference.putShort(4, reference.getShort(0));

        assertRejected(file, Reason.UNSUPPORTED, "type grid");
    }

    @Test
    void otherCodecIsUnsupported() {
        byte[] file = readFile("10-bit.heic");
        Fixtures.replaceType(file, "hvc1", "vvc1");

        assertRejected(file, Reason.UNSUPPORTED, "vvc1");
    }

    @Test
    void sequenceWithoutAStillImageIsUnsupported() {
        byte[] file = readFile("animated.avif");
        Fixtures.replaceType(file, "meta", "free");

        assertRejected(file, Reason.UNSUPPORTED, "sequence");
    }

    @ParameterizedTest
    @ValueSource(strings = {"alpha.heic", "grid.heic", "transformed.avif", "alpha-grid.avif"})
    void mutatedFileIsDecodedOrRejected(String name) {
        byte[] file = readFile(name);
        PhotoReader reader = PhotoReader.standard().withMaxPixels(1_000_000);
        Random random = new Random(1);
        for (int i = 0; i < 100; i++) {
            try {
                reader.read(ByteMutator.mutateBytes(file, random), NAME);
            } catch (PhotoException e) {
                assertThat(e).hasMessageStartingWith(NAME);
            }
        }
    }

    private static byte[] declareSize(String name, int width, int height) {
        byte[] file = readFile(name);
        findPayload(file, "ispe").putInt(4, width).putInt(8, height);
        return file;
    }

    private static void assertRejected(byte[] file, Reason reason, String detail) {
        assertThatExceptionOfType(PhotoException.class)
                .as("a file of %d bytes", file.length)
                .isThrownBy(() -> Photo.read(file, NAME))
                .withMessageStartingWith(NAME)
                .withMessageContaining(detail)
                .satisfies(e -> assertThat(e.reason()).as(e.getMessage()).isEqualTo(reason));
    }
}
