package dev.mien.features.internal.haar;

import dev.mien.core.image.Image;
import dev.mien.core.image.Point;
import dev.mien.features.internal.haar.HaarCascade.Split;
import dev.mien.features.internal.haar.HaarCascade.Stage;
import dev.mien.features.internal.haar.HaarCascade.Tree;
import dev.mien.features.internal.haar.HaarCascade.WeightedRectangle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A sliding-window evaluator of a Haar cascade on a grayscale image. It evaluates one split at a time for a batch of
 * windows, which avoids branch mispredictions. It reuses its buffers and is not thread-safe.
 */
final class CascadeScanner {
    private static final int BATCH_SIZE = 2048;

    /** Windows with a lower standard deviation of intensity are rejected without evaluation. */
    private static final int MIN_STANDARD_DEVIATION = 6;

    private final int[] windowOffsets = new int[BATCH_SIZE];
    private final float[] normalizationFactors = new float[BATCH_SIZE];
    private final float[] scores = new float[BATCH_SIZE];
    private final int[] outcomes = new int[BATCH_SIZE];
    private int[] integral = new int[0];
    private int[] squaredIntegral = new int[0];
    private int stride;
    private int windowCount;

    /** Evaluates the windows on a grid of {@code step} pixels, and returns the centers of those accepted. */
    List<Point> scan(Image image, HaarCascade cascade, int step) {
        List<Point> accepted = new ArrayList<>();
        computeIntegralImages(image);
        windowCount = 0;
        int innerSide = cascade.side() - 2;
        long minScaledVariance =
                (long) MIN_STANDARD_DEVIATION * MIN_STANDARD_DEVIATION * innerSide * innerSide * innerSide * innerSide;
        for (int y = 0; y + cascade.side() <= image.height(); y += step) {
            for (int x = 0; x + cascade.side() <= image.width(); x += step) {
                int windowOffset = y * stride + x;
                long sum = sumRectangle(integral, windowOffset + stride + 1, innerSide, innerSide * stride);
                long squareSum =
                        sumRectangle(squaredIntegral, windowOffset + stride + 1, innerSide, innerSide * stride);
                long scaledVariance = (long) innerSide * innerSide * squareSum - sum * sum;
                if (scaledVariance > minScaledVariance) {
                    windowOffsets[windowCount] = windowOffset;
                    normalizationFactors[windowCount++] = (float) Math.sqrt((float) scaledVariance);
                    if (windowCount == BATCH_SIZE) {
                        evaluateBatch(cascade, accepted);
                    }
                }
            }
        }
        evaluateBatch(cascade, accepted);
        return accepted;
    }

    /** Computes the integral images. They overflow on a large image, but differences over a window remain exact. */
    private void computeIntegralImages(Image image) {
        byte[] pixels = image.pixels();
        int width = image.width();
        stride = width + 1;
        if (integral.length < stride * (image.height() + 1)) {
            integral = new int[stride * (image.height() + 1)];
            squaredIntegral = new int[integral.length];
        }
        Arrays.fill(integral, 0, stride, 0);
        Arrays.fill(squaredIntegral, 0, stride, 0);
        for (int y = 0; y < image.height(); y++) {
            int row = (y + 1) * stride;
            int sum = 0;
            int squareSum = 0;
            integral[row] = 0;
            squaredIntegral[row] = 0;
            for (int x = 0; x < width; x++) {
                int intensity = Byte.toUnsignedInt(pixels[y * width + x]);
                sum += intensity;
                squareSum += intensity * intensity;
                integral[row + x + 1] = integral[row + x + 1 - stride] + sum;
                squaredIntegral[row + x + 1] = squaredIntegral[row + x + 1 - stride] + squareSum;
            }
        }
    }

    /** Runs the batch through all stages, appends the accepted windows to {@code accepted} and clears the batch. */
    private void evaluateBatch(HaarCascade cascade, List<Point> accepted) {
        for (int stageIndex = 0; stageIndex < cascade.stages().size() && windowCount > 0; stageIndex++) {
            Stage stage = cascade.stages().get(stageIndex);
            Arrays.fill(scores, 0, windowCount, -stage.threshold());
            stage.trees().forEach(this::addScores);
            removeRejected();
        }
        double half = (cascade.side() - 1) / 2.0;
        for (int i = 0; i < windowCount; i++) {
            int row = windowOffsets[i] / stride;
            accepted.add(new Point(windowOffsets[i] % stride + half, row + half));
        }
        windowCount = 0;
    }

    private void addScores(Tree tree) {
        for (Split split : tree.splits()) {
            evaluateSplit(split);
        }
        float[] table = tree.scores();
        for (int i = 0; i < windowCount; i++) {
            scores[i] += table[outcomes[i] & (table.length - 1)];
        }
    }

    /** Appends one bit to each window's outcomes: 1 if the feature value is below the split's threshold. */
    private void evaluateSplit(Split split) {
        WeightedRectangle first = split.rectangles().get(0);
        WeightedRectangle second = split.rectangles().get(1);
        WeightedRectangle third =
                split.rectangles().size() > 2 ? split.rectangles().get(2) : null;
        float threshold = split.threshold();
        for (int i = 0; i < windowCount; i++) {
            int value = computeWeightedSum(first, windowOffsets[i]) + computeWeightedSum(second, windowOffsets[i]);
            if (third != null) {
                value += computeWeightedSum(third, windowOffsets[i]);
            }
            outcomes[i] = 2 * outcomes[i] + getSignBit(value - threshold * normalizationFactors[i]);
        }
    }

    private void removeRejected() {
        int keptCount = 0;
        for (int i = 0; i < windowCount; i++) {
            windowOffsets[keptCount] = windowOffsets[i];
            normalizationFactors[keptCount] = normalizationFactors[i];
            keptCount += 1 - getSignBit(scores[i]);
        }
        windowCount = keptCount;
    }

    private int computeWeightedSum(WeightedRectangle rectangle, int windowOffset) {
        return rectangle.weight()
                * sumRectangle(
                        integral,
                        windowOffset + (rectangle.y() * stride + rectangle.x()),
                        rectangle.width(),
                        rectangle.height() * stride);
    }

    private static int sumRectangle(int[] integralImage, int topLeft, int columnOffset, int rowOffset) {
        return integralImage[topLeft]
                - integralImage[topLeft + columnOffset]
                - integralImage[topLeft + rowOffset]
                + integralImage[topLeft + rowOffset + columnOffset];
    }

    private static int getSignBit(float value) {
        return Float.floatToRawIntBits(value) >>> 31;
    }
}
