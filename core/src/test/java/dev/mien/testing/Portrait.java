package dev.mien.testing;

import dev.mien.core.image.Eyes;
import dev.mien.core.image.Point;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** NASA's public-domain portrait of Eileen Collins, cropped to 300x260 pixels. */
public final class Portrait {
    public static final Eyes EYES = new Eyes(new Point(124, 101), new Point(167, 104));

    private Portrait() {}

    /** Reads the JPEG file, which has no EXIF data. */
    public static byte[] readJpeg() {
        try (InputStream in = Portrait.class.getResourceAsStream("portrait.jpg")) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
