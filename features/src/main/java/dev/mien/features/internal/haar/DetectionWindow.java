package dev.mien.features.internal.haar;

import dev.mien.core.image.Box;
import dev.mien.core.image.Eyes;
import dev.mien.core.image.Point;
import dev.mien.core.image.Similarity;
import java.util.List;

/**
 * A square window that the cascade accepts as a face.
 *
 * @param center the center, in photo coordinates
 * @param side the side length, in photo pixels
 * @param roll the clockwise in-plane rotation, in radians
 * @param support the number of accepted windows averaged into this one
 */
public record DetectionWindow(Point center, double side, double roll, int support) {
    /** The mean eye positions in a window of side 1 centered at the origin. */
    private static final List<Point> MEAN_EYES = List.of(new Point(-0.195, -0.115), new Point(0.195, -0.115));

    /** Returns the axis-aligned square with the same center and side. */
    public Box box() {
        return Box.around(center, side, side);
    }

    /** Returns the mean eye positions, transformed to this window. */
    public Eyes estimateEyes() {
        List<Point> eyes =
                Similarity.around(new Point(0, 0), center, side, roll).apply(MEAN_EYES);
        return new Eyes(eyes.get(0), eyes.get(1));
    }

    /** Returns the support-weighted mean of the two windows, with the sum of their supports. */
    DetectionWindow mergedWith(DetectionWindow other) {
        double weight = (double) other.support / (support + other.support);
        return new DetectionWindow(
                new Point(
                        center.x() + weight * (other.center.x() - center.x()),
                        center.y() + weight * (other.center.y() - center.y())),
                side + weight * (other.side - side),
                roll + weight * (other.roll - roll),
                support + other.support);
    }
}
