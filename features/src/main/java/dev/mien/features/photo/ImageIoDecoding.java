package dev.mien.features.photo;

import dev.mien.features.photo.PhotoException.Reason;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Decodes files with ImageIO, at full size and on the heap. */
final class ImageIoDecoding {
    /** The total for ImageIO's image, the RGB copy and the grayscale copy. */
    private static final int BYTES_PER_PIXEL = 8;

    private ImageIoDecoding() {}

    /** Skips the WBMP reader, which has no signature and accepts any data that starts with two zero bytes. */
    static Optional<ImageReader> findReader(byte[] prefix) {
        Iterator<ImageReader> readers =
                ImageIO.getImageReaders(new MemoryCacheImageInputStream(new ByteArrayInputStream(prefix)));
        while (readers.hasNext()) {
            ImageReader reader = readers.next();
            if (!List.of(reader.getOriginatingProvider().getFormatNames()).contains("wbmp")) {
                return Optional.of(reader);
            }
        }
        return Optional.empty();
    }

    /** Decodes the first image of a file, and disposes of {@code reader}. */
    static PixelBuffer decode(ImageReader reader, byte[] bytes, String name, DecodingLimits limits)
            throws PhotoException {
        ByteArrayInputStream byteStream = new ByteArrayInputStream(bytes);
        try (ImageInputStream in = new MemoryCacheImageInputStream(byteStream)) {
            reader.setInput(in, true, true);
            ReadProgress progress = new ReadProgress();
            reader.addIIOReadProgressListener(progress);
            PixelBuffer pixels = limits.decodeOnHeap(
                    reader.getWidth(0),
                    reader.getHeight(0),
                    BYTES_PER_PIXEL,
                    name,
                    () -> BufferedImages.toPixelBuffer(reader.read(0)));
            // The GIF reader reports every row, and returns normally if the data ends before the last one.
            if (reader.getFormatName().equalsIgnoreCase("gif") && !progress.isComplete()) {
                throw new PhotoException(Reason.DAMAGED, name, "its GIF data covers only part of the image");
            }
            return pixels;
        } catch (PhotoException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            Reason reason = byteStream.available() == 0 ? Reason.TRUNCATED : Reason.DAMAGED;
            throw new PhotoException(reason, name, "ImageIO reports " + e, e);
        } finally {
            reader.dispose();
        }
    }
}
