package dev.mien.features.sift;

/**
 * The gradient magnitude and direction of every pixel. Each step is a separate simple loop over whole arrays, so that
 * the C2 compiler auto-vectorizes it.
 */
final class GradientField {
    private final int width;
    private final float[] dx;
    private final float[] dy;
    private final float[] shifted;
    private final float[] magnitudes;
    private final float[] directions;

    GradientField(int width, int height) {
        this.width = width;
        this.dx = new float[width * height];
        this.dy = new float[width * height];
        this.shifted = new float[width * height];
        this.magnitudes = new float[width * height];
        this.directions = new float[width * height];
    }

    /** Computes central differences in the interior of the image, and one-sided differences at its border. */
    void compute(float[] intensities) {
        computeCentralDifference(intensities, 1, dx);
        computeCentralDifference(intensities, width, dy);
        for (int first = 0, last = width - 1; first < intensities.length; first += width, last += width) {
            dx[first] = intensities[first + 1] - intensities[first];
            dx[last] = intensities[last] - intensities[last - 1];
        }
        for (int top = 0, bottom = intensities.length - width; top < width; top++, bottom++) {
            dy[top] = intensities[top + width] - intensities[top];
            dy[bottom] = intensities[bottom] - intensities[bottom - width];
        }
        computeMagnitudes(dx, dy, magnitudes);
        computeTangentsFromDiagonal(dx, dy, directions);
        convertToOctantsFromVertical(directions);
        reflectBySign(directions, dx, 2, -1);
        reflectBySign(directions, dy, 8, 1);
    }

    float magnitude(int pixel) {
        return magnitudes[pixel];
    }

    /** Returns the direction in units of 45 degrees, modulo 8, offset to [4, 12] so that it is positive. */
    float direction(int pixel) {
        return directions[pixel];
    }

    private void computeCentralDifference(float[] intensities, int offset, float[] out) {
        System.arraycopy(intensities, offset, out, 0, intensities.length - offset);
        System.arraycopy(intensities, 0, shifted, offset, intensities.length - offset);
        halveDifference(out, shifted);
    }

    private static void halveDifference(float[] after, float[] before) {
        for (int i = 0; i < after.length; i++) {
            after[i] = (after[i] - before[i]) * 0.5f;
        }
    }

    private static void computeMagnitudes(float[] dx, float[] dy, float[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = (float) Math.sqrt(dx[i] * dx[i] + dy[i] * dy[i]);
        }
    }

    private static void computeTangentsFromDiagonal(float[] dx, float[] dy, float[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = (Math.abs(dy[i]) - Math.abs(dx[i])) / (Math.abs(dy[i]) + Math.abs(dx[i]) + 1e-20f);
        }
    }

    /** Approximates the arctangent by Abramowitz and Stegun 4.4.47, with an error of at most 1e-5 radians. */
    private static void convertToOctantsFromVertical(float[] values) {
        for (int i = 0; i < values.length; i++) {
            float t = values[i];
            float s = t * t;
            float radians =
                    t * (0.9998660f + s * (-0.3302995f + s * (0.1801410f + s * (-0.0851330f + s * 0.0208351f))));
            values[i] = 1 - radians * (float) (4 / Math.PI);
        }
    }

    /** Maps each angle to either side of {@code axis} by the sign of {@code component}. Zero counts as positive. */
    private static void reflectBySign(float[] angles, float[] component, float axis, float sign) {
        for (int i = 0; i < angles.length; i++) {
            float nonzero = component[i] + 1e-20f;
            angles[i] = axis + sign * angles[i] * (nonzero / Math.abs(nonzero));
        }
    }
}
