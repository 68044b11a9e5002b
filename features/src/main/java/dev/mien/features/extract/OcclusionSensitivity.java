package dev.mien.features.extract;

import dev.mien.core.image.Image;
import java.awt.Rectangle;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;

/**
 * The occlusion sensitivity of Zeiler and Fergus (2014): the decrease of a score when a window of the image is replaced
 * by the image's mean color. A window is centered on each vertex of a grid and covers the four adjacent cells, so every
 * pixel is occluded four times. For a score that is linear in the pixels, the sensitivities sum to the effect of
 * occluding the whole image.
 */
final class OcclusionSensitivity {
    /** The cells along each axis, which gives 81 windows. */
    private static final int CELL_COUNT = 8;

    private static final int WINDOWS_PER_PIXEL = 4;

    private OcclusionSensitivity() {}

    /**
     * Returns the attribution of each pixel in row-major order.
     *
     * @param expectedTotal the sum of the result. Its difference from the summed sensitivities is distributed uniformly
     *     over the windows that affect the score, or over the whole image if none does
     */
    static double[] computeAttributions(Image image, ToDoubleFunction<Image> scorer, double expectedTotal) {
        double score = scorer.applyAsDouble(image);
        byte[] meanColor = computeMeanColor(image);
        double[] attributions = new double[image.width() * image.height()];
        double[] receptiveField = new double[attributions.length];
        for (int row = 0; row <= CELL_COUNT; row++) {
            for (int column = 0; column <= CELL_COUNT; column++) {
                Rectangle window = computeWindow(image, column, row);
                double decrease = score - scorer.applyAsDouble(occludeWindow(image, window, meanColor));
                if (decrease != 0) {
                    double[] kernel = computeBilinearKernel(image, column, row);
                    addNormalized(kernel, decrease / WINDOWS_PER_PIXEL, attributions);
                    Arrays.setAll(receptiveField, i -> receptiveField[i] + kernel[i]);
                }
            }
        }
        if (Arrays.stream(receptiveField).allMatch(weight -> weight == 0)) {
            Arrays.fill(receptiveField, 1);
        }
        addNormalized(
                receptiveField, expectedTotal - Arrays.stream(attributions).sum(), attributions);
        return attributions;
    }

    /** Returns the pixels whose centers are within one cell of a grid vertex. */
    private static Rectangle computeWindow(Image image, int column, int row) {
        int left = computeGridLine(column - 1, image.width());
        int top = computeGridLine(row - 1, image.height());
        return new Rectangle(
                left,
                top,
                computeGridLine(column + 1, image.width()) - left,
                computeGridLine(row + 1, image.height()) - top);
    }

    private static int computeGridLine(int index, int length) {
        return Math.max(0, Math.min(length, Math.round((float) index * length / CELL_COUNT)));
    }

    /** Returns each pixel's weight for a grid vertex. The kernels of all vertices sum to 1 at every pixel. */
    private static double[] computeBilinearKernel(Image image, int column, int row) {
        int width = image.width();
        double[] kernel = new double[width * image.height()];
        Arrays.setAll(
                kernel,
                i -> computeLinearWeight(i % width, width, column)
                        * computeLinearWeight(i / width, image.height(), row));
        return kernel;
    }

    /** The support includes its bounds, so that every pixel of a window has a positive weight. */
    private static double computeLinearWeight(int pixel, int length, int vertex) {
        double distance = Math.abs((pixel + 0.5) * CELL_COUNT / length - vertex);
        return distance > 1 ? 0 : Math.max(Float.MIN_NORMAL, 1 - distance);
    }

    private static void addNormalized(double[] weights, double total, double[] destination) {
        double scale = total / Arrays.stream(weights).sum();
        Arrays.setAll(destination, i -> destination[i] + scale * weights[i]);
    }

    private static Image occludeWindow(Image image, Rectangle window, byte[] color) {
        byte[] pixels = image.pixels();
        for (int y = window.y; y < window.y + window.height; y++) {
            for (int x = window.x; x < window.x + window.width; x++) {
                System.arraycopy(color, 0, pixels, (y * image.width() + x) * color.length, color.length);
            }
        }
        return Image.of(image.width(), image.height(), image.channels(), pixels);
    }

    private static byte[] computeMeanColor(Image image) {
        byte[] pixels = image.pixels();
        byte[] color = new byte[image.channels()];
        for (int channel = 0; channel < color.length; channel++) {
            double sum = 0;
            for (int i = channel; i < pixels.length; i += color.length) {
                sum += Byte.toUnsignedInt(pixels[i]);
            }
            color[channel] = (byte) Math.round(sum * color.length / pixels.length);
        }
        return color;
    }
}
