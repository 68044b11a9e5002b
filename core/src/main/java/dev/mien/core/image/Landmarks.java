package dev.mien.core.image;

import dev.mien.core.internal.Preconditions;
import java.util.List;

/**
 * The five facial landmarks that are commonly used for alignment. Left and right refer to the image when the
 * face is upright.
 *
 * @param eyes the eye centers
 * @param nose the tip of the nose
 * @param leftMouth the mouth corner below the left eye
 * @param rightMouth the mouth corner below the right eye
 */
public record Landmarks(Eyes eyes, Point nose, Point leftMouth, Point rightMouth) {
    /** The number of points. */
    public static final int COUNT = 5;

    /**
     * Creates landmarks from a list.
     *
     * @param points five points in the order of {@link #points()}
     * @return the landmarks
     * @throws IllegalArgumentException if there are not five points, or the eyes coincide
     */
    public static Landmarks of(List<Point> points) {
        Preconditions.checkArgument(points.size() == COUNT, "points.size() must be %d; got %d", COUNT, points.size());
        return new Landmarks(new Eyes(points.get(0), points.get(1)), points.get(2), points.get(3), points.get(4));
    }

    /** {@return the left eye, right eye, nose, left mouth corner and right mouth corner} */
    public List<Point> points() {
        return List.of(eyes.left(), eyes.right(), nose, leftMouth, rightMouth);
    }
}
