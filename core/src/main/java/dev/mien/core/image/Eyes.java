package dev.mien.core.image;

import dev.mien.core.internal.Preconditions;

/**
 * The eye centers of a face.
 *
 * @param left the eye on the left of the image when the face is upright, which is the person's right eye
 * @param right the other eye
 */
public record Eyes(Point left, Point right) {
    /**
     * Validates the points.
     *
     * @throws IllegalArgumentException if they coincide
     */
    public Eyes {
        Preconditions.checkArgument(
                left.distanceTo(right) > 0, "The left and right eyes must be apart; both are at %s", left);
    }

    /** {@return the interocular distance in pixels} */
    public double distance() {
        return left.distanceTo(right);
    }
}
