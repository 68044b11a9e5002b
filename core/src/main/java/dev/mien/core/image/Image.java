package dev.mien.core.image;

import dev.mien.core.internal.Preconditions;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An immutable grayscale or RGB image with 8 bits per channel. */
public final class Image {
    private final int width;
    private final int height;
    private final int channels;
    private final byte[] pixels;

    private Image(int width, int height, int channels, byte[] pixels) {
        this.width = Preconditions.checkAtLeast("width", width, 1);
        this.height = Preconditions.checkAtLeast("height", height, 1);
        this.channels = channels;
        long expectedLength = (long) width * height * channels;
        Preconditions.checkArgument(
                pixels.length == expectedLength,
                "pixels.length of a %dx%d image must be %d; got %d",
                width,
                height,
                expectedLength,
                pixels.length);
        this.pixels = pixels.clone();
    }

    /**
     * Creates a grayscale image.
     *
     * @param width the width in pixels, at least 1
     * @param height the height in pixels, at least 1
     * @param pixels one unsigned byte per pixel in row-major order; copied
     * @return the image
     * @throws IllegalArgumentException if a size is below 1 or the array length does not match
     */
    public static Image gray(int width, int height, byte[] pixels) {
        return new Image(width, height, 1, pixels);
    }

    /**
     * Creates an RGB image.
     *
     * @param width the width in pixels, at least 1
     * @param height the height in pixels, at least 1
     * @param pixels interleaved unsigned red, green and blue bytes in row-major order; copied
     * @return the image
     * @throws IllegalArgumentException if a size is below 1 or the array length does not match
     */
    public static Image rgb(int width, int height, byte[] pixels) {
        return new Image(width, height, 3, pixels);
    }

    /**
     * Creates a grayscale image from floating-point intensities.
     *
     * @param width the width in pixels, at least 1
     * @param height the height in pixels, at least 1
     * @param intensities one value per pixel in row-major order; each is rounded and clamped to [0, 255]
     * @return the image
     * @throws IllegalArgumentException if a size is below 1 or the array length does not match
     */
    public static Image gray(int width, int height, float[] intensities) {
        byte[] pixels = new byte[intensities.length];
        for (int i = 0; i < pixels.length; i++) {
            pixels[i] = (byte) Math.max(0, Math.min(255, Math.round(intensities[i])));
        }
        return gray(width, height, pixels);
    }

    /**
     * Creates a grayscale or RGB image.
     *
     * @param width the width in pixels, at least 1
     * @param height the height in pixels, at least 1
     * @param channels 1 for grayscale, or 3 for RGB
     * @param pixels interleaved unsigned bytes in row-major order; copied
     * @return the image
     * @throws IllegalArgumentException if an argument is out of range or the array length does not match
     */
    public static Image of(int width, int height, int channels, byte[] pixels) {
        Preconditions.checkArgument(channels == 1 || channels == 3, "channels must be 1 or 3; got %d", channels);
        return new Image(width, height, channels, pixels);
    }

    /** {@return the width in pixels} */
    public int width() {
        return width;
    }

    /** {@return the height in pixels} */
    public int height() {
        return height;
    }

    /** {@return the channel count: 1 for grayscale, or 3 for RGB} */
    public int channels() {
        return channels;
    }

    /** {@return a copy of the pixels, as interleaved unsigned bytes in row-major order} */
    public byte[] pixels() {
        return pixels.clone();
    }

    /** {@return the ITU-R BT.601 luma of each pixel, in [0, 255] and in row-major order} */
    public float[] luminance() {
        float[] luminance = new float[width * height];
        for (int i = 0; i < luminance.length; i++) {
            luminance[i] = channels == 1
                    ? getSample(i)
                    : 0.299f * getSample(3 * i) + 0.587f * getSample(3 * i + 1) + 0.114f * getSample(3 * i + 2);
        }
        return luminance;
    }

    /** {@return a horizontally flipped copy} */
    public Image mirrored() {
        byte[] flipped = new byte[pixels.length];
        for (int i = 0; i < width * height; i++) {
            System.arraycopy(pixels, i * channels, flipped, (i + width - 1 - 2 * (i % width)) * channels, channels);
        }
        return new Image(width, height, channels, flipped);
    }

    private int getSample(int index) {
        return Byte.toUnsignedInt(pixels[index]);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Image image
                && width == image.width
                && height == image.height
                && Arrays.equals(pixels, image.pixels);
    }

    @Override
    public int hashCode() {
        return 31 * width + Arrays.hashCode(pixels);
    }

    @Override
    public String toString() {
        return width + "x" + height + (channels == 1 ? " grayscale image" : " RGB image");
    }
}
