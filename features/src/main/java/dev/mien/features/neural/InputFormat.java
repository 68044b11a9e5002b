package dev.mien.features.neural;

import dev.mien.core.image.Image;
import dev.mien.core.internal.Preconditions;
import java.util.Collections;
import java.util.List;
import org.bytedeco.javacpp.FloatPointer;

/**
 * A network's input preprocessing: {@code (intensity - mean) * scale}, in planar layout.
 *
 * @param means the mean of red, green and blue, each in [0, 255]
 * @param scales the multiplier of red, green and blue
 * @param bgr whether the planes are in BGR order instead of RGB
 */
record InputFormat(List<Double> means, List<Double> scales, boolean bgr) {
    static final int PLANE_COUNT = 3;

    InputFormat {
        Preconditions.checkArgument(
                means.size() == PLANE_COUNT && scales.size() == PLANE_COUNT,
                "Got %d means and %d scales; expected 3 of each, for red, green and blue",
                means.size(),
                scales.size());
        means.forEach(mean -> Preconditions.checkInRange("mean", mean, 0, 255));
        scales.forEach(scale -> Preconditions.checkPositive("scale", scale));
    }

    /** Returns a format that normalizes all channels alike. */
    static InputFormat of(double mean, double scale, boolean bgr) {
        return new InputFormat(Collections.nCopies(PLANE_COUNT, mean), Collections.nCopies(PLANE_COUNT, scale), bgr);
    }

    boolean isUniform() {
        return equals(of(means.get(0), scales.get(0), bgr));
    }

    /** Converts one row at a time, so that the float planes (four times the image's size) stay off the heap. */
    void writePlanes(Image image, FloatPointer planes) {
        byte[] pixels = image.pixels();
        int channelCount = image.channels();
        float[] row = new float[image.width()];
        float[] lookupTable = new float[256];
        for (int plane = 0; plane < PLANE_COUNT; plane++) {
            int channel = bgr ? PLANE_COUNT - 1 - plane : plane;
            double mean = means.get(channel);
            double scale = scales.get(channel);
            for (int intensity = 0; intensity < lookupTable.length; intensity++) {
                lookupTable[intensity] = (float) ((intensity - mean) * scale);
            }
            int index = channelCount == 1 ? 0 : channel;
            for (long y = 0; y < image.height(); y++) {
                for (int x = 0; x < row.length; x++, index += channelCount) {
                    row[x] = lookupTable[Byte.toUnsignedInt(pixels[index])];
                }
                planes.position(((long) plane * image.height() + y) * row.length)
                        .put(row);
            }
        }
    }
}
