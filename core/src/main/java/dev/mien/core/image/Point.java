package dev.mien.core.image;

import dev.mien.core.internal.Preconditions;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A position in pixel coordinates. The origin is the center of the top-left pixel.
 *
 * @param x the horizontal coordinate, increasing to the right
 * @param y the vertical coordinate, increasing downward
 */
public record Point(double x, double y) {
    /**
     * Validates the coordinates.
     *
     * @throws IllegalArgumentException if one is not finite
     */
    public Point {
        if (!Double.isFinite(x) || !Double.isFinite(y)) {
            throw new IllegalArgumentException("Coordinates x and y must be finite; got (" + x + ", " + y + ")");
        }
    }

    /**
     * Returns the center of an image.
     *
     * @param width the image width in pixels
     * @param height the image height in pixels
     * @return {@code ((width - 1) / 2, (height - 1) / 2)}, without rounding
     */
    public static Point centerOf(int width, int height) {
        return new Point((width - 1) / 2.0, (height - 1) / 2.0);
    }

    /**
     * Computes the centroid of points.
     *
     * @param points at least one point
     * @return the centroid
     * @throws IllegalArgumentException if {@code points} is empty
     */
    public static Point mean(List<Point> points) {
        double x = 0;
        double y = 0;
        for (Point point : points) {
            x += point.x;
            y += point.y;
        }
        return new Point(x / points.size(), y / points.size());
    }

    /**
     * Converts interleaved coordinates to points.
     *
     * @param coordinates finite values in the order {@code x0, y0, x1, y1, ...}
     * @return the points
     * @throws IllegalArgumentException if the length is odd or a value is not finite
     */
    public static List<Point> listOf(float... coordinates) {
        Preconditions.checkArgument(
                coordinates.length % 2 == 0, "coordinates.length must be even; got %d", coordinates.length);
        return IntStream.range(0, coordinates.length / 2)
                .mapToObj(i -> new Point(coordinates[2 * i], coordinates[2 * i + 1]))
                .toList();
    }

    /**
     * Converts points to interleaved coordinates.
     *
     * @param points the points
     * @return the values {@code x0, y0, x1, y1, ...}
     */
    public static float[] toCoordinates(List<Point> points) {
        float[] coordinates = new float[2 * points.size()];
        for (int i = 0; i < points.size(); i++) {
            coordinates[2 * i] = (float) points.get(i).x;
            coordinates[2 * i + 1] = (float) points.get(i).y;
        }
        return coordinates;
    }

    /**
     * Computes the Euclidean distance to another point.
     *
     * @param other the other point
     * @return the distance in pixels
     */
    public double distanceTo(Point other) {
        return Math.hypot(x - other.x, y - other.y);
    }
}
