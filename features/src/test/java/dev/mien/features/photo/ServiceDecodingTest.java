package dev.mien.features.photo;

import static dev.mien.features.photo.PhotoReaderTest.assertRejected;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mien.core.image.Image;
import dev.mien.features.photo.PhotoException.Reason;
import dev.mien.testing.TiffBuilder;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;

class ServiceDecodingTest {
    /** Reads a file that consists of two RGBA pixels, which are displayed rotated by 90 degrees. */
    private static final class RawDecoder implements PhotoDecoder {
        @Override
        public boolean supportsMediaType(String mediaType) {
            return true;
        }

        @Override
        public Header readHeader(byte[] file) {
            byte[] exif = TiffBuilder.withDateAndGps().addShort(0x112, 3).toBytes();
            return new Header(2, 1, 4, 6, ByteBuffer.wrap(exif));
        }

        @Override
        public void decode(byte[] file, Header header, byte[] pixels) throws IOException {
            if (file.length < pixels.length) {
                throw new EOFException("a pixel is missing");
            }
            System.arraycopy(file, 0, pixels, 0, pixels.length);
        }
    }

    @Test
    void appliesAlphaHeaderOrientationAndExif() throws IOException {
        Photo photo = decodeFile(new byte[] {1, 2, 3, -1, 4, 5, 6, 0}, 2);

        assertThat(photo.image()).isEqualTo(Image.rgb(1, 2, new byte[] {1, 2, 3, -128, -128, -128}));
        assertThat(photo.year()).hasValue(1987);
    }

    @Test
    void pixelLimitIsCheckedBeforeDecoding() {
        assertRejected(() -> decodeFile(new byte[4], 1), Reason.TOO_LARGE, "a.heic is too large: 2x1");
        assertRejected(() -> decodeFile(new byte[4], 2), Reason.TRUNCATED, "a.heic is cut short: a pixel is missing");
    }

    private static Photo decodeFile(byte[] file, int maxPixels) throws PhotoException {
        return ServiceDecoding.decode(new RawDecoder(), file, "a.heic", new DecodingLimits(maxPixels, 100, 1 << 20));
    }
}
