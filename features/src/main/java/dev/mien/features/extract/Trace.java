package dev.mien.features.extract;

import dev.mien.core.FeatureSpace;
import dev.mien.core.image.Image;
import dev.mien.core.internal.Preconditions;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;

/** Accumulates the attributions that {@link FeatureExtractor#trace} assigns to each pixel of an aligned face. */
public final class Trace {
    private final int width;
    private final int height;
    private final double[] sums;

    /** The weight of each feature in the explained score; empty if the caller gave none. */
    private final float[] weights;

    private Trace(int width, int height, double[] sums, float[] weights) {
        this.width = width;
        this.height = height;
        this.sums = sums;
        this.weights = weights;
    }

    /**
     * Back-projects feature attributions to the pixels that contributed to each feature.
     *
     * @param extractor the extractor that computed the features
     * @param face the aligned face image
     * @param attributions one value for each feature
     * @return the attribution of each pixel in row-major order; the total equals the sum of {@code attributions}
     * @throws IllegalArgumentException if the length of {@code attributions} differs from the number of features
     * @throws UnsupportedOperationException if the extractor, or one of its components, does not support tracing
     *     or requires weights, as a neural network does
     */
    public static double[] of(FeatureExtractor extractor, Image face, float[] attributions) {
        return computeSums(extractor, face, attributions, new float[0]);
    }

    /**
     * Back-projects the attributions of a linear score. The weights let a neural network attribute by occlusion.
     *
     * @param extractor the extractor that computed the features
     * @param face the aligned face image
     * @param attributions one value for each feature
     * @param weights the weight of each feature in the score
     * @return the attribution of each pixel in row-major order; the total equals the sum of {@code attributions}
     * @throws IllegalArgumentException if the length of an array differs from the number of features
     * @throws UnsupportedOperationException if the extractor, or one of its components, does not support tracing
     */
    public static double[] of(FeatureExtractor extractor, Image face, float[] attributions, float[] weights) {
        Preconditions.checkArgument(
                weights.length == attributions.length,
                "weights.length is %d, but must equal attributions.length, %d",
                weights.length,
                attributions.length);
        return computeSums(extractor, face, attributions, weights);
    }

    private static double[] computeSums(FeatureExtractor extractor, Image face, float[] attributions, float[] weights) {
        FeatureSpace space = extractor.space(face.width(), face.height());
        Preconditions.checkArgument(
                attributions.length == space.length(),
                "attributions.length is %d, but must be %d, the length of %s",
                attributions.length,
                space.length(),
                space);
        Trace trace = new Trace(face.width(), face.height(), new double[face.width() * face.height()], weights);
        extractor.trace(face, attributions, trace);
        return trace.sums;
    }

    /**
     * Returns a view that accumulates into this trace, for a component extractor whose features, multiplied by {@code
     * factor}, are those in [{@code start}, {@code end}) of {@code featureCount}.
     */
    Trace selectFeatures(int start, int end, int featureCount, float factor) {
        return new Trace(
                width, height, sums, weights.length == featureCount ? scaleWeights(start, end, factor) : new float[0]);
    }

    /** Returns an empty trace whose weights are multiplied by {@code factor}. */
    Trace createScaled(float factor) {
        return new Trace(width, height, new double[sums.length], scaleWeights(0, weights.length, factor));
    }

    private float[] scaleWeights(int start, int end, float factor) {
        float[] scaled = new float[end - start];
        for (int i = 0; i < scaled.length; i++) {
            scaled[i] = factor * weights[start + i];
        }
        return scaled;
    }

    double getAttribution(int x, int y) {
        return sums[y * width + x];
    }

    /**
     * Attributes by occlusion, which suits any extractor and takes 82 extractions. Each of 81 overlapping windows is
     * replaced by the face's mean color, and receives the resulting decrease of the score. The remainder of the total
     * is distributed uniformly over the windows that affect the score.
     *
     * @param extractor the extractor whose {@link FeatureExtractor#trace} method received this trace
     * @param face the image that it received
     * @param attributions the attributions that it received, whose sum is conserved
     * @throws UnsupportedOperationException if this trace does not have a weight for each attribution
     */
    public void addByOcclusion(FeatureExtractor extractor, Image face, float[] attributions) {
        if (weights.length != attributions.length) {
            throw new UnsupportedOperationException("The features " + extractor.space(width, height)
                    + " are traced by occlusion, which requires " + attributions.length + " weights; got "
                    + weights.length + ". Pass them to Trace.of");
        }
        boolean constantScore = IntStream.range(0, weights.length).allMatch(i -> weights[i] == 0);
        double total = IntStream.range(0, attributions.length)
                .mapToDouble(i -> attributions[i])
                .sum();
        double[] pixelAttributions = OcclusionSensitivity.computeAttributions(
                face,
                image -> constantScore
                        ? 0
                        : computeScore(extractor.extract(image).toArray()),
                total);
        Arrays.setAll(sums, i -> sums[i] + pixelAttributions[i]);
    }

    private double computeScore(float[] features) {
        return IntStream.range(0, weights.length)
                .mapToDouble(i -> (double) weights[i] * features[i])
                .sum();
    }

    /**
     * Adds an attribution to one pixel.
     *
     * @param x the pixel's column
     * @param y the pixel's row
     * @param attribution the value to add, of either sign
     * @throws IndexOutOfBoundsException if the pixel is outside the image
     */
    public void add(int x, int y, double attribution) {
        sums[Objects.checkIndex(y, height) * width + Objects.checkIndex(x, width)] += attribution;
    }

    /**
     * Distributes an attribution uniformly over a rectangle of pixels.
     *
     * @param left the first column, inclusive
     * @param top the first row, inclusive
     * @param right the last column, exclusive
     * @param bottom the last row, exclusive
     * @param attribution the total value to add, of either sign
     * @throws IllegalArgumentException if the rectangle is empty
     * @throws IndexOutOfBoundsException if the rectangle extends outside the image
     */
    public void spread(int left, int top, int right, int bottom, double attribution) {
        Preconditions.checkArgument(
                left < right && top < bottom,
                "The rectangle from (%d, %d) to (%d, %d) is empty; expected left < right and top < bottom",
                left,
                top,
                right,
                bottom);
        double perPixel = attribution / (right - left) / (bottom - top);
        for (int y = top; y < bottom; y++) {
            for (int x = left; x < right; x++) {
                add(x, y, perPixel);
            }
        }
    }
}
