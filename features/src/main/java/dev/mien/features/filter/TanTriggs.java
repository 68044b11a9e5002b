package dev.mien.features.filter;

import dev.mien.core.image.Image;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.store.Codec;
import dev.mien.core.store.Codecs;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The Tan-Triggs preprocessing chain: gamma correction, difference-of-Gaussians filtering, two-stage contrast
 * equalization, and compression to [0, 255] by a hyperbolic tangent.
 */
record TanTriggs(double gamma, double innerSigma, double outerSigma) implements FaceFilter {
    static final Codec<TanTriggs> CODEC = Codec.of(
            "tan-triggs",
            TanTriggs.class,
            (filter, out) -> out.number("gamma", filter.gamma)
                    .number("innerSigma", filter.innerSigma)
                    .number("outerSigma", filter.outerSigma),
            in -> new TanTriggs(in.number("gamma"), in.number("innerSigma"), in.number("outerSigma")));

    /** The paper's compressive exponent, which reduces the influence of large values on the mean. */
    private static final double ALPHA = 0.1;

    /** The paper's threshold for truncating large values. */
    private static final double TAU = 10;

    /** Smaller responses are rounding error of a constant image, which equalization must not amplify. */
    private static final double ROUNDING_TOLERANCE = 1e-9;

    TanTriggs {
        Preconditions.checkInRange("gamma", gamma, 0.01, 1);
        Preconditions.checkInRange("innerSigma", innerSigma, 0.1, 100);
        Preconditions.checkInRange("outerSigma", outerSigma, 1.01 * innerSigma, 200);
    }

    @Override
    public Image apply(Image face) {
        float[] intensities = face.luminance();
        double[] gammaCorrected = IntStream.range(0, intensities.length)
                .mapToDouble(i -> Math.pow(intensities[i], gamma))
                .toArray();
        double[] fine = applyGaussianBlur(gammaCorrected, face.width(), innerSigma);
        double[] coarse = applyGaussianBlur(gammaCorrected, face.width(), outerSigma);
        double[] bandPass = IntStream.range(0, intensities.length)
                .mapToDouble(i -> Math.abs(fine[i] - coarse[i]) < ROUNDING_TOLERANCE ? 0 : fine[i] - coarse[i])
                .toArray();
        double[] equalized = equalizeContrast(equalizeContrast(bandPass, Double.POSITIVE_INFINITY), TAU);
        for (int i = 0; i < intensities.length; i++) {
            intensities[i] = (float) (127.5 * (1 + Math.tanh(equalized[i] / TAU)));
        }
        return Image.gray(face.width(), face.height(), intensities);
    }

    private static double[] equalizeContrast(double[] values, double threshold) {
        double mean = Arrays.stream(values)
                .map(value -> Math.pow(Math.min(threshold, Math.abs(value)), ALPHA))
                .average()
                .orElseThrow();
        double contrast = Math.pow(mean, 1 / ALPHA);
        return contrast > 0
                ? Arrays.stream(values).map(value -> value / contrast).toArray()
                : values;
    }

    /** Applies a separable Gaussian kernel truncated at three standard deviations, with replicated borders. */
    private static double[] applyGaussianBlur(double[] values, int width, double sigma) {
        int radius = (int) Math.ceil(3 * sigma);
        double[] gaussian = IntStream.rangeClosed(-radius, radius)
                .mapToDouble(d -> Math.exp(-d * d / (2 * sigma * sigma)))
                .toArray();
        double total = Arrays.stream(gaussian).sum();
        double[] kernel = Arrays.stream(gaussian).map(weight -> weight / total).toArray();
        return convolveRowsAndTranspose(convolveRowsAndTranspose(values, width, kernel), values.length / width, kernel);
    }

    private static double[] convolveRowsAndTranspose(double[] values, int width, double[] kernel) {
        int height = values.length / width;
        double[] transposed = new double[values.length];
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                double sum = 0;
                for (int k = 0; k < kernel.length; k++) {
                    sum += kernel[k] * values[y * width + Math.max(0, Math.min(width - 1, x + k - kernel.length / 2))];
                }
                transposed[x * height + y] = sum;
            }
        }
        return transposed;
    }

    @Override
    public String id() {
        return CODEC.id() + "-" + Codecs.of(CODEC).fingerprint(this);
    }
}
