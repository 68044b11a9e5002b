package dev.mien.applications.explain;

import dev.mien.core.image.Image;
import dev.mien.core.internal.Preconditions;
import dev.mien.features.photo.Png;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * Renders a heat map over its grayscale face: positive attributions in orange and negative ones in blue, a palette that
 * is safe for the common color vision deficiencies. Immutable: each option returns a copy.
 */
public final class HeatPicture {
    /** Vermilion and blue from the Okabe-Ito palette. */
    private static final int[] POSITIVE_COLOR = {213, 94, 0};

    private static final int[] NEGATIVE_COLOR = {0, 114, 178};

    /** The face's intensities are rescaled from this gray level to white, so that the overlay shows on dark regions. */
    private static final double MIN_GRAY_LEVEL = 90;

    private static final int DEFAULT_IMAGE_SIZE = 600;
    private static final int MAX_IMAGE_SIZE = 4096;

    /** The smoothing radius as a fraction of the face width. Single-pixel attributions are noisy. */
    private static final double SMOOTHING_RADIUS_FRACTION = 1.0 / 40;

    private final HeatMap heatMap;
    private final int zoom;
    private final OptionalDouble saturationValue;

    private HeatPicture(HeatMap heatMap, int zoom, OptionalDouble saturationValue) {
        this.heatMap = heatMap;
        this.zoom = zoom;
        this.saturationValue = saturationValue;
    }

    static HeatPicture of(HeatMap heatMap) {
        return new HeatPicture(heatMap, computeMaxZoom(DEFAULT_IMAGE_SIZE, heatMap.face()), OptionalDouble.empty());
    }

    private static int computeMaxZoom(int maxSize, Image face) {
        return Math.max(1, maxSize / Math.max(face.width(), face.height()));
    }

    /**
     * Returns a copy with another scale factor. The default is the largest that keeps the longer side within 600
     * pixels.
     *
     * @param factor the scale factor, from 1 up to a longer side of 4,096 pixels
     * @return the copy
     * @throws IllegalArgumentException if {@code factor} is out of range
     */
    public HeatPicture zoom(int factor) {
        return new HeatPicture(
                heatMap,
                Preconditions.checkInRange("zoom", factor, 1, computeMaxZoom(MAX_IMAGE_SIZE, heatMap.face())),
                saturationValue);
    }

    /**
     * Returns a copy with a fixed color scale. By default each image is normalized to its own {@link #peak()}, so weak
     * and strong attributions are equally saturated. To compare images, give all of them the maximum of their peaks.
     *
     * @param attribution the magnitude per pixel at which the color saturates; positive
     * @return the copy
     * @throws IllegalArgumentException if {@code attribution} is not positive and finite
     */
    public HeatPicture fullColourAt(double attribution) {
        return new HeatPicture(
                heatMap, zoom, OptionalDouble.of(Preconditions.checkPositive("attribution", attribution)));
    }

    /** {@return the maximum absolute attribution per pixel after smoothing} */
    public double peak() {
        return computeMaxMagnitude(smoothAttributions());
    }

    /** {@return the rendered RGB image} */
    public Image image() {
        float[] luminance = heatMap.face().luminance();
        double[] grayLevels = upsample(
                IntStream.range(0, luminance.length)
                        .mapToDouble(i -> luminance[i])
                        .toArray(),
                1);
        double[] attributions = smoothAttributions();
        double saturation = saturationValue.orElseGet(() -> computeMaxMagnitude(attributions));
        byte[] pixels = new byte[3 * grayLevels.length];
        for (int i = 0; i < grayLevels.length; i++) {
            double gray = MIN_GRAY_LEVEL + (1 - MIN_GRAY_LEVEL / 255) * grayLevels[i];
            double opacity = saturation > 0 ? Math.min(1, Math.abs(attributions[i]) / saturation) : 0;
            int[] color = attributions[i] > 0 ? POSITIVE_COLOR : NEGATIVE_COLOR;
            for (int channel = 0; channel < 3; channel++) {
                pixels[3 * i + channel] = (byte) Math.round(gray + opacity * (color[channel] - gray));
            }
        }
        return Image.rgb(zoom * heatMap.face().width(), zoom * heatMap.face().height(), pixels);
    }

    /**
     * Writes the image as a PNG file with no metadata. The write is atomic: on failure, an existing file is unchanged.
     *
     * @param file the destination
     * @throws IOException if the file cannot be written
     */
    public void writePng(Path file) throws IOException {
        Png.write(file, Png.toBufferedImage(image()));
    }

    private static double computeMaxMagnitude(double[] attributions) {
        return Arrays.stream(attributions).map(Math::abs).max().orElseThrow();
    }

    private double[] smoothAttributions() {
        return upsample(
                heatMap.toArray(),
                Math.max(1, SMOOTHING_RADIUS_FRACTION * heatMap.face().width()));
    }

    /** Upsamples with a separable triangle filter of {@code radius} source pixels. A radius of 1 is bilinear. */
    private double[] upsample(double[] values, double radius) {
        double[] transposed = upsampleRowsAndTranspose(values, heatMap.face().width(), radius);
        return upsampleRowsAndTranspose(transposed, heatMap.face().height(), radius);
    }

    private double[] upsampleRowsAndTranspose(double[] values, int width, double radius) {
        int height = values.length / width;
        double[] result = new double[values.length * zoom];
        for (int x = 0; x < width * zoom; x++) {
            double center = (x + 0.5) / zoom - 0.5;
            int firstSource = Math.max(0, (int) Math.ceil(center - radius));
            double[] weights = IntStream.rangeClosed(firstSource, Math.min(width - 1, (int) (center + radius)))
                    .mapToDouble(source -> radius - Math.abs(source - center))
                    .toArray();
            double weightSum = Arrays.stream(weights).sum();
            for (int y = 0; y < height; y++) {
                for (int i = 0; i < weights.length; i++) {
                    result[x * height + y] += weights[i] / weightSum * values[y * width + firstSource + i];
                }
            }
        }
        return result;
    }
}
