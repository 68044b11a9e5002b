package dev.mien.heif;

/**
 * Converts coded samples to 8-bit RGB by the equations of ITU-T H.273, section 8.3. The arithmetic is fixed-point, so
 * the result is the same on every platform. libswscale is not used, because it ignores the range of monochrome frames
 * and lacks the YCgCo matrix.
 */
final class ColorConverter {
    private static final int FRACTION_BITS = 16;
    private static final int IDENTITY_MATRIX = 0;
    private static final int PQ_TRANSFER = 16;

    /** The luminance of diffuse white in cd/m², from ITU-R BT.2408. */
    private static final double REFERENCE_WHITE = 203;

    private static final byte[] IDENTITY_TABLE = new byte[256];
    private static final byte[] PQ_TABLE = new byte[1024];

    static {
        for (int i = 0; i < IDENTITY_TABLE.length; i++) {
            IDENTITY_TABLE[i] = (byte) i;
        }
        for (int i = 0; i < PQ_TABLE.length; i++) {
            PQ_TABLE[i] = (byte) Math.round(255 * convertPqToSrgb(i / (PQ_TABLE.length - 1.0)));
        }
    }

    /** For each of R, G and B: the weights of the three coded components, and a constant term. */
    private final int[][] coefficients = new int[3][4];

    private final byte[] transferTable;

    /** Creates a converter. For a monochrome frame, it ignores the second and third component. */
    ColorConverter(ColorDescription color, int bitDepth, boolean monochrome) {
        transferTable = color.transfer() == PQ_TRANSFER ? PQ_TABLE : IDENTITY_TABLE;
        double[][] matrix = monochrome ? new double[][] {{1, 0, 0}, {1, 0, 0}, {1, 0, 0}} : createMatrix(color);
        int step = 1 << (bitDepth - 8);
        double scale = (transferTable.length - 1) << FRACTION_BITS;
        for (int channel = 0; channel < 3; channel++) {
            coefficients[channel][3] = 1 << (FRACTION_BITS - 1);
            for (int component = 0; component < 3; component++) {
                boolean chroma = component > 0 && color.matrix() != IDENTITY_MATRIX;
                int limitedSpan = (chroma ? 224 : 219) * step;
                int lumaOffset = color.fullRange() ? 0 : 16 * step;
                int span = color.fullRange() ? (1 << bitDepth) - 1 : limitedSpan;
                int weight = (int) Math.round(scale * matrix[channel][component] / span);
                coefficients[channel][component] = weight;
                coefficients[channel][3] -= weight * (chroma ? 128 * step : lumaOffset);
            }
        }
    }

    /** Converts a row of each coded component, and writes RGB pixels {@code pixelStride} bytes apart. */
    void convertRow(int[][] components, byte[] output, int offset, int pixelStride) {
        int[] first = components[0];
        int[] second = components[1];
        int[] third = components[2];
        int maxIndex = transferTable.length - 1;
        for (int channel = 0; channel < 3; channel++) {
            int[] weights = coefficients[channel];
            for (int x = 0; x < first.length; x++) {
                int sum = weights[0] * first[x] + weights[1] * second[x] + weights[2] * third[x] + weights[3];
                output[offset + x * pixelStride + channel] =
                        transferTable[Math.max(0, Math.min(maxIndex, sum >> FRACTION_BITS))];
            }
        }
    }

    /** Returns the matrix from the normalized coded components to RGB. An unspecified matrix is that of BT.601. */
    private static double[][] createMatrix(ColorDescription color) {
        return switch (color.matrix()) {
            case IDENTITY_MATRIX -> new double[][] {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}};
            case 1 -> createYcbcrMatrix(0.2126, 0.0722); // BT.709
            case 2, 5, 6 -> createYcbcrMatrix(0.299, 0.114); // BT.601
            case 4 -> createYcbcrMatrix(0.30, 0.11); // FCC
            case 7 -> createYcbcrMatrix(0.212, 0.087); // SMPTE 240M
            case 8 -> new double[][] {{1, -1, 1}, {1, 1, 0}, {1, -1, -1}}; // YCgCo
            case 9 -> createYcbcrMatrix(0.2627, 0.0593); // BT.2020
            case 12 -> createChromaticityDerivedMatrix(color.primaries());
            default ->
                throw new UnsupportedOperationException(
                        "the H.273 color matrix " + color.matrix() + ". Convert it to JPEG");
        };
    }

    private static double[][] createChromaticityDerivedMatrix(int primaries) {
        return switch (primaries) {
            case 1, 2 -> createYcbcrMatrix(0.2126, 0.0722); // BT.709
            case 9 -> createYcbcrMatrix(0.2627, 0.0593); // BT.2020
            case 12 -> createYcbcrMatrix(0.2290, 0.0793); // Display P3
            default ->
                throw new UnsupportedOperationException(
                        "a color matrix derived from the H.273 primaries " + primaries + ". Convert it to JPEG");
        };
    }

    private static double[][] createYcbcrMatrix(double redWeight, double blueWeight) {
        double greenWeight = 1 - redWeight - blueWeight;
        double redScale = 2 * (1 - redWeight);
        double blueScale = 2 * (1 - blueWeight);
        return new double[][] {
            {1, 0, redScale},
            {1, -blueScale * blueWeight / greenWeight, -redScale * redWeight / greenWeight},
            {1, blueScale, 0}
        };
    }

    /**
     * Tone-maps an HDR signal (SMPTE ST 2084), which would otherwise have low contrast. Luminance is preserved up to
     * half of reference white, and compressed above that.
     */
    private static double convertPqToSrgb(double signal) {
        double power = StrictMath.pow(signal, 1 / 78.84375);
        double ratio = Math.max(0, power - 0.8359375) / (18.8515625 - 18.6875 * power);
        double relative = 10_000 * StrictMath.pow(ratio, 1 / 0.1593017578125) / REFERENCE_WHITE;
        double linear = relative <= 0.5 ? relative : 1 - 0.25 / relative;
        return linear <= 0.0031308 ? 12.92 * linear : 1.055 * StrictMath.pow(linear, 1 / 2.4) - 0.055;
    }
}
