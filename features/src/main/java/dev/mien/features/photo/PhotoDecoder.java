package dev.mien.features.photo;

import dev.mien.core.internal.Preconditions;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ServiceLoader;

/**
 * A service that decodes a format that is not built in, as {@code mien-heif} does for HEIC and AVIF. Providers are
 * found once, by {@link ServiceLoader} on the class loader of this interface, and take precedence over ImageIO
 * plug-ins. One instance serves all threads, and should not load native libraries before it is given a file.
 *
 * <p>{@link PhotoReader} calls {@link #readHeader}, checks its limits, reserves memory, and then calls {@link #decode}
 * once. It adds the file name to these exceptions of either method, and lets all others propagate:
 *
 * <ul>
 *   <li>{@link EOFException} becomes {@link PhotoException.Reason#TRUNCATED};
 *   <li>any other {@link IOException} becomes {@link PhotoException.Reason#DAMAGED};
 *   <li>{@link UnsupportedOperationException} becomes {@link PhotoException.Reason#UNSUPPORTED}.
 * </ul>
 */
public interface PhotoDecoder {
    /**
     * The properties of an image that are known before its pixels are decoded.
     *
     * @param width the stored width in pixels, after any cropping and before {@code orientation} is applied
     * @param height the stored height in pixels
     * @param channels 3 for RGB, or 4 for RGB followed by an alpha sample that is not premultiplied
     * @param orientation how the stored pixels are displayed, as a value of the EXIF Orientation tag in [1, 8]
     * @param exif the EXIF block from its TIFF header, or from the {@code Exif\0\0} before that; empty if there is
     *     none. Its Orientation tag is ignored
     */
    record Header(int width, int height, int channels, int orientation, ByteBuffer exif) {
        /**
         * Validates the properties.
         *
         * @throws IllegalArgumentException if a dimension is less than 1, or {@code channels} or {@code orientation} is
         *     out of range
         */
        public Header {
            Preconditions.checkAtLeast("width", width, 1);
            Preconditions.checkAtLeast("height", height, 1);
            Preconditions.checkInRange("channels", channels, 3, 4);
            Preconditions.checkInRange("orientation", orientation, 1, 8);
        }
    }

    /**
     * Returns whether this decoder reads a format, which Mien has identified from the file's signature.
     *
     * @param mediaType {@code image/heic}, {@code image/avif}, {@code image/jxl}, {@code image/jp2}, {@code
     *     image/vnd.adobe.photoshop} or {@code image/x-canon-cr3}
     * @return whether files of that type are to be passed to this decoder
     */
    boolean supportsMediaType(String mediaType);

    /**
     * Reads the properties of the primary image without decoding its pixels.
     *
     * @param file the contents of the file, which must not be modified
     * @return the header
     * @throws IOException if the file is truncated or corrupt
     */
    Header readHeader(byte[] file) throws IOException;

    /**
     * Decodes the primary image in its stored orientation. Coded data that is much larger than the header states must
     * be rejected without decoding it, because the limits were checked against the header.
     *
     * @param file the contents of the file, which must not be modified
     * @param header the result of {@link #readHeader} for this file
     * @param pixels receives {@code width * height * channels} interleaved 8-bit samples, from the top row down
     * @throws IOException if the file is truncated or corrupt
     */
    void decode(byte[] file, Header header, byte[] pixels) throws IOException;
}
