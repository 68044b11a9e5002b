package dev.mien.applications.powerset;

import dev.mien.core.image.Box;
import dev.mien.core.image.Eyes;
import dev.mien.core.image.Point;
import java.util.List;

/**
 * The pose of a face in its bounding box: the eye positions as fractions of the box's width and height, measured from
 * its top left corner.
 *
 * @param left the eye on the left of the image
 * @param right the eye on the right of the image
 */
public record EyePose(Point left, Point right) {
    /**
     * Normalizes eye positions to a bounding box.
     *
     * @param box the bounding box, in pixels of the photo
     * @param eyes the eye positions, in pixels of the photo
     * @return the pose
     */
    public static EyePose of(Box box, Eyes eyes) {
        return new EyePose(normalizePoint(box, eyes.left()), normalizePoint(box, eyes.right()));
    }

    private static Point normalizePoint(Box box, Point point) {
        return new Point((point.x() - box.x()) / box.width(), (point.y() - box.y()) / box.height());
    }

    float[] coordinates() {
        return Point.toCoordinates(List.of(left, right));
    }
}
