package dev.mien.core.image;

import dev.mien.core.internal.Preconditions;
import java.util.List;

/**
 * A 2D similarity transform: a rotation, a uniform scaling and a translation. It maps {@code (x, y)} to
 * {@code (a x - b y + dx, b x + a y + dy)}.
 *
 * @param a the scale times the cosine of the angle
 * @param b the scale times the sine of the angle, which is positive for a clockwise rotation on screen
 * @param dx the horizontal translation in pixels
 * @param dy the vertical translation in pixels
 */
public record Similarity(double a, double b, double dx, double dy) {
    /** The identity transform. */
    public static final Similarity IDENTITY = new Similarity(1, 0, 0, 0);

    /**
     * Validates the coefficients.
     *
     * @throws IllegalArgumentException if the transform is not invertible or not finite
     */
    public Similarity {
        Preconditions.checkPositive("The squared scale a * a + b * b", a * a + b * b);
        Preconditions.checkArgument(Double.isFinite(dx + dy), "dx and dy must be finite; got (%s, %s)", dx, dy);
    }

    /**
     * Creates a transform that scales and rotates about a pivot and then translates it.
     *
     * @param from the pivot
     * @param to the image of the pivot
     * @param scale the scale factor, positive
     * @param angle the clockwise rotation in radians
     * @return the transform
     * @throws IllegalArgumentException if the transform is not invertible or not finite
     */
    public static Similarity around(Point from, Point to, double scale, double angle) {
        return fromCorrespondence(scale * Math.cos(angle), scale * Math.sin(angle), from, to);
    }

    /**
     * Fits a transform to point correspondences by least squares (Procrustes analysis). The fit is exact for two
     * points.
     *
     * @param from at least two source points
     * @param to the corresponding target points
     * @return the transform
     * @throws IllegalArgumentException if the sizes differ or are below 2, or the points of a list all coincide
     */
    public static Similarity fit(List<Point> from, List<Point> to) {
        Preconditions.checkArgument(
                from.size() == to.size() && from.size() > 1,
                "from and to must have the same size, at least 2; got %d and %d",
                from.size(),
                to.size());
        Point sourceCentroid = Point.mean(from);
        Point targetCentroid = Point.mean(to);
        double dotSum = 0;
        double crossSum = 0;
        double squaredNormSum = 0;
        for (int i = 0; i < from.size(); i++) {
            double x = from.get(i).x() - sourceCentroid.x();
            double y = from.get(i).y() - sourceCentroid.y();
            double u = to.get(i).x() - targetCentroid.x();
            double v = to.get(i).y() - targetCentroid.y();
            dotSum += x * u + y * v;
            crossSum += x * v - y * u;
            squaredNormSum += x * x + y * y;
        }
        return fromCorrespondence(dotSum / squaredNormSum, crossSum / squaredNormSum, sourceCentroid, targetCentroid);
    }

    private static Similarity fromCorrespondence(double a, double b, Point from, Point to) {
        return new Similarity(a, b, to.x() - a * from.x() + b * from.y(), to.y() - b * from.x() - a * from.y());
    }

    /**
     * Transforms a point.
     *
     * @param point the source point
     * @return the transformed point
     */
    public Point apply(Point point) {
        return new Point(a * point.x() - b * point.y() + dx, b * point.x() + a * point.y() + dy);
    }

    /**
     * Transforms a list of points.
     *
     * @param points the source points
     * @return the transformed points, in the same order
     */
    public List<Point> apply(List<Point> points) {
        return points.stream().map(this::apply).toList();
    }

    /** {@return the inverse transform} */
    public Similarity inverse() {
        double squaredScale = a * a + b * b;
        return fromCorrespondence(a / squaredScale, -b / squaredScale, new Point(dx, dy), new Point(0, 0));
    }

    /**
     * Composes this transform with another.
     *
     * @param next the transform to apply second
     * @return the composition
     */
    public Similarity andThen(Similarity next) {
        Point origin = next.apply(new Point(dx, dy));
        return new Similarity(next.a * a - next.b * b, next.b * a + next.a * b, origin.x(), origin.y());
    }

    /** {@return the scale factor} */
    public double scale() {
        return Math.sqrt(a * a + b * b);
    }

    /** {@return the clockwise rotation in radians, in [-pi, pi]} */
    public double angle() {
        return Math.atan2(b, a);
    }
}
