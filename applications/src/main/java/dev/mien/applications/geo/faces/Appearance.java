package dev.mien.applications.geo.faces;

import dev.mien.core.math.Kernels;

/** The feature vectors of one face, by {@link Descriptor}. Immutable. */
public final class Appearance {
    /** A vector quantized to 8 bits per value. As floats, the HOG and LBP vectors of 800,000 faces would take 2 GB. */
    private static final class QuantizedVector {
        private final byte[] codes;
        private final float step;

        QuantizedVector(float[] values) {
            float maxMagnitude = Float.MIN_NORMAL * Byte.MAX_VALUE;
            for (float value : values) {
                maxMagnitude = Math.max(maxMagnitude, Math.abs(value));
            }
            this.step = maxMagnitude / Byte.MAX_VALUE;
            this.codes = new byte[values.length];
            for (int i = 0; i < codes.length; i++) {
                codes[i] = (byte) Math.round(values[i] / step);
            }
        }

        float[] dequantize() {
            float[] values = new float[codes.length];
            for (int i = 0; i < values.length; i++) {
                values[i] = step * codes[i];
            }
            return values;
        }
    }

    private static final QuantizedVector EMPTY = new QuantizedVector(new float[0]);

    private final float[] coefficients;
    private final QuantizedVector hog;
    private final QuantizedVector lbp;

    private Appearance(float[] coefficients, QuantizedVector hog, QuantizedVector lbp) {
        this.coefficients = requireFinite("coefficients", coefficients).clone();
        this.hog = hog;
        this.lbp = lbp;
    }

    /**
     * Creates an appearance without texture descriptors, which only the classifiers on HOG and LBP require.
     *
     * @param coefficients the eigenface coefficients; they are copied
     * @return the appearance
     * @throws IllegalArgumentException if the squared norm of {@code coefficients} is not finite
     */
    public static Appearance of(float[] coefficients) {
        return new Appearance(coefficients, EMPTY, EMPTY);
    }

    /**
     * Creates an appearance with all three descriptors.
     *
     * @param coefficients the eigenface coefficients; they are copied
     * @param hog the HOG principal components; they are quantized to 8 bits
     * @param lbp the LBP principal components; they are quantized to 8 bits
     * @return the appearance
     * @throws IllegalArgumentException if the squared norm of an argument is not finite
     */
    public static Appearance of(float[] coefficients, float[] hog, float[] lbp) {
        return new Appearance(
                coefficients,
                new QuantizedVector(requireFinite("hog", hog)),
                new QuantizedVector(requireFinite("lbp", lbp)));
    }

    private static float[] requireFinite(String name, float[] values) {
        float squaredNorm = Kernels.get().dot(values, 0, values, 0, values.length);
        if (!Float.isFinite(squaredNorm)) {
            throw new IllegalArgumentException(name + " has the squared norm " + squaredNorm + ", but must be finite");
        }
        return values;
    }

    /**
     * Returns the vector of one descriptor.
     *
     * @param descriptor the descriptor
     * @return a new array, which is empty if the face lacks the descriptor
     */
    public float[] values(Descriptor descriptor) {
        return switch (descriptor) {
            case PCA -> coefficients.clone();
            case HOG -> hog.dequantize();
            case LBP -> lbp.dequantize();
        };
    }

    /**
     * Returns the dimension of one descriptor.
     *
     * @param descriptor the descriptor
     * @return the length of {@link #values}, which is 0 if the face lacks the descriptor
     */
    public int dimension(Descriptor descriptor) {
        return switch (descriptor) {
            case PCA -> coefficients.length;
            case HOG -> hog.codes.length;
            case LBP -> lbp.codes.length;
        };
    }

    @Override
    public String toString() {
        return "Appearance[pca=" + coefficients.length + ", hog=" + hog.codes.length + ", lbp=" + lbp.codes.length
                + "]";
    }
}
