package dev.mien.heif;

import dev.mien.features.photo.PhotoDecoder;
import java.io.IOException;
import java.util.Arrays;

/**
 * Decodes the primary image of a HEIC or AVIF file. Instances are stateless and thread-safe, and decode on the calling
 * thread.
 *
 * <p>The container is parsed in Java, because libavformat does not associate an image with its EXIF block or its alpha
 * plane. FFmpeg's libavcodec is loaded by the first call of {@link #decode}, and receives only the coded images.
 */
public final class HeifDecoder implements PhotoDecoder {
    /** Creates a decoder. {@link java.util.ServiceLoader} calls this constructor. */
    public HeifDecoder() {}

    @Override
    public boolean supportsMediaType(String mediaType) {
        return mediaType.equals("image/heic") || mediaType.equals("image/avif");
    }

    @Override
    public Header readHeader(byte[] file) throws IOException {
        return ImageLayout.read(file).header();
    }

    @Override
    public void decode(byte[] file, Header header, byte[] pixels) throws IOException {
        ImageLayout layout = ImageLayout.read(file);
        FfmpegLoader.load();
        if (header.channels() == 4) {
            // In a grid, only some tiles may have an alpha plane.
            Arrays.fill(pixels, (byte) 0xff);
        }
        PixelWriter writer = new PixelWriter(pixels, header.width(), header.channels());
        for (Tile tile : layout.tiles()) {
            FrameDecoder.decode(tile.image(), frame -> writer.writeTile(tile, frame));
        }
    }
}
