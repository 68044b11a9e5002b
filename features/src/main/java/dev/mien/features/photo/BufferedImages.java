package dev.mien.features.photo;

import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.util.Arrays;

/** Copies the pixels of a {@link BufferedImage}, removing transparency with {@link AlphaCompositor}. */
final class BufferedImages {
    private BufferedImages() {}

    static PixelBuffer toPixelBuffer(BufferedImage image) {
        boolean grayscale = image.getColorModel() instanceof ComponentColorModel model
                && model.getColorSpace().getType() == ColorSpace.TYPE_GRAY
                && model.getTransferType() <= DataBuffer.TYPE_USHORT;
        return grayscale ? copyGrayscale(image) : copyRgb(image);
    }

    /** Copies the raw samples. {@code getRGB} would interpret them as linear light and brighten the image. */
    private static PixelBuffer copyGrayscale(BufferedImage image) {
        int width = image.getWidth();
        boolean hasAlpha = image.getColorModel().hasAlpha();
        boolean premultiplied = image.isAlphaPremultiplied();
        byte[] pixels = new byte[Math.multiplyExact(width, image.getHeight())];
        int[] intensities = new int[width];
        int[] alphas = new int[width];
        Arrays.fill(alphas, 255);
        for (int y = 0; y < image.getHeight(); y++) {
            readRow(image, y, 0, intensities);
            if (hasAlpha) {
                readRow(image, y, 1, alphas);
            }
            for (int x = 0; x < width; x++) {
                pixels[y * width + x] = AlphaCompositor.composite(intensities[x], alphas[x], premultiplied);
            }
        }
        return new PixelBuffer(width, image.getHeight(), 1, pixels);
    }

    /** Reads one row of one band, rescaled to [0, 255]. */
    private static void readRow(BufferedImage image, int y, int band, int[] row) {
        float scale = 255f / ((1 << image.getColorModel().getComponentSize(band)) - 1);
        image.getRaster().getSamples(0, y, row.length, 1, band, row);
        for (int x = 0; x < row.length; x++) {
            row[x] = Math.round(row[x] * scale);
        }
    }

    private static PixelBuffer copyRgb(BufferedImage image) {
        int width = image.getWidth();
        byte[] pixels = new byte[Math.multiplyExact(3 * width, image.getHeight())];
        int[] row = new int[width];
        int index = 0;
        for (int y = 0; y < image.getHeight(); y++) {
            for (int argb : image.getRGB(0, y, width, 1, row, 0, width)) {
                for (int shift = 16; shift >= 0; shift -= 8) {
                    pixels[index++] = AlphaCompositor.composite((argb >> shift) & 0xff, argb >>> 24, false);
                }
            }
        }
        return new PixelBuffer(width, image.getHeight(), 3, pixels);
    }
}
