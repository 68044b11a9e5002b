package dev.mien.features.photo;

import dev.mien.core.image.Image;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.store.AtomicFile;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.zip.CRC32;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Writes images as PNG files, without EXIF metadata. */
public final class Png {
    /** The length of the signature and the IHDR chunk. */
    private static final int HEADER_BYTES = 33;

    private Png() {}

    /**
     * Copies an image into a mutable Java 2D image.
     *
     * @param image a grayscale or RGB image
     * @return an image of type {@code TYPE_BYTE_GRAY} or {@code TYPE_3BYTE_BGR}
     */
    public static BufferedImage toBufferedImage(Image image) {
        BufferedImage copy = new BufferedImage(
                image.width(),
                image.height(),
                image.channels() == 1 ? BufferedImage.TYPE_BYTE_GRAY : BufferedImage.TYPE_3BYTE_BGR);
        copy.getRaster().setDataElements(0, 0, image.width(), image.height(), image.pixels());
        return copy;
    }

    /**
     * Writes a PNG file atomically: after a failure, an existing file is unchanged. Because it may show a face, the
     * file is accessible only to its owner.
     *
     * @param file the file to create or replace
     * @param image the image to encode
     * @throws IOException if the file cannot be written
     */
    public static void write(Path file, BufferedImage image) throws IOException {
        AtomicFile.writePrivate(file, out -> encode(image, "png", out));
    }

    /**
     * Writes a PNG file as {@link #write(Path, BufferedImage)} does, with a {@code tEXt} chunk directly after the
     * header that identifies the program that created it.
     *
     * @param file the file to create or replace
     * @param image the image to encode
     * @param software the value of the {@code Software} keyword, which is stored in Latin-1
     * @throws IOException if the file cannot be written
     */
    public static void write(Path file, BufferedImage image, String software) throws IOException {
        ByteArrayOutputStream encoded = new ByteArrayOutputStream();
        encode(image, "png", encoded);
        byte[] png = encoded.toByteArray();
        AtomicFile.writePrivate(file, out -> {
            out.write(png, 0, HEADER_BYTES);
            out.write(createTextChunk("Software", software));
            out.write(png, HEADER_BYTES, png.length - HEADER_BYTES);
        });
    }

    private static byte[] createTextChunk(String keyword, String text) {
        byte[] typeAndData = ("tEXt" + keyword + '\0' + text).getBytes(StandardCharsets.ISO_8859_1);
        CRC32 checksum = new CRC32();
        checksum.update(typeAndData);
        return ByteBuffer.allocate(typeAndData.length + 8)
                .putInt(typeAndData.length - 4)
                .put(typeAndData)
                .putInt((int) checksum.getValue())
                .array();
    }

    /**
     * Encodes an image to a stream.
     *
     * @param image the image to encode
     * @param format {@code "png"} or another ImageIO format name
     * @param out the destination, which is not closed
     * @throws IOException if the stream cannot be written
     * @throws IllegalArgumentException if no ImageIO writer supports {@code format} for this image type
     */
    public static void encode(BufferedImage image, String format, OutputStream out) throws IOException {
        // ImageIO would otherwise cache the face image in a temporary file.
        try (ImageOutputStream stream = new MemoryCacheImageOutputStream(out)) {
            Preconditions.checkArgument(
                    ImageIO.write(image, format, stream),
                    "No ImageIO writer supports format %s for this image type",
                    format);
        }
    }
}
