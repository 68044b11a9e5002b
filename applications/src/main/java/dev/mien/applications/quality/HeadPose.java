package dev.mien.applications.quality;

import dev.mien.core.image.Landmarks;
import dev.mien.core.image.Point;
import dev.mien.core.internal.Preconditions;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/**
 * The orientation of a head relative to the camera, as Euler angles in degrees. Yaw is applied first and roll last, so
 * rotating the photo changes only the roll.
 *
 * @param yaw positive when the nose points to the right of the upright image, in [-180, 180]
 * @param pitch positive when the nose points up, in [-90, 90]
 * @param roll positive when the face is rotated clockwise in the image, in [-180, 180]
 */
public record HeadPose(double yaw, double pitch, double roll) {
    // A mean face in interocular distances, relative to the midpoint of the eyes: x right, y down, z away from the
    // camera. The x and y coordinates are the medians of the frontal training photos of MTFL.
    private static final double NOSE_Y = 0.61;
    private static final double NOSE_Z = -0.5;
    private static final double MOUTH_X = 0.44;
    private static final double MOUTH_Y = 1.04;
    private static final double MOUTH_Z = -0.05;

    /** One row of the affine camera matrix: the gradient of an image coordinate with respect to the model's axes. */
    private record CameraRow(double x, double y, double z) {}

    /**
     * Validates the angles.
     *
     * @throws IllegalArgumentException if an angle is out of range
     */
    public HeadPose {
        Preconditions.checkInRange("yaw", yaw, -180, 180);
        Preconditions.checkInRange("pitch", pitch, -90, 90);
        Preconditions.checkInRange("roll", roll, -180, 180);
    }

    /**
     * Estimates the pose by fitting an affine camera to a mean 3-D face, as in POS (DeMenthon and Davis, 1995). Five
     * points do not separate pose from shape: the length of the nose biases the pitch, and its depth scales the yaw.
     *
     * @param landmarks the five landmarks
     * @return the pose
     */
    public static HeadPose of(Landmarks landmarks) {
        CameraRow horizontal = fitCameraRow(landmarks.points(), Point::x);
        CameraRow vertical = fitCameraRow(landmarks.points(), Point::y);
        // The cross product of the rows is the optical axis in model coordinates.
        double axisX = horizontal.y * vertical.z - horizontal.z * vertical.y;
        double axisY = horizontal.z * vertical.x - horizontal.x * vertical.z;
        double axisZ = horizontal.x * vertical.y - horizontal.y * vertical.x;
        return new HeadPose(
                Math.toDegrees(Math.atan2(axisX, axisZ)),
                Math.toDegrees(Math.atan2(-axisY, Math.hypot(axisX, axisZ))),
                Math.toDegrees(Math.atan2(-horizontal.y, vertical.y)));
    }

    /** Solves the least-squares problem, which the model's symmetry splits into one for x and one for y and z. */
    private static CameraRow fitCameraRow(List<Point> points, ToDoubleFunction<Point> coordinate) {
        double[] values = points.stream().mapToDouble(coordinate).toArray();
        double eyeSpan = values[1] - values[0];
        double mouthSpan = values[4] - values[3];
        double eyeMidpoint = (values[0] + values[1]) / 2;
        double noseOffset = values[2] - eyeMidpoint;
        double mouthOffset = (values[3] + values[4]) / 2 - eyeMidpoint;
        double determinant = NOSE_Y * MOUTH_Z - NOSE_Z * MOUTH_Y;
        return new CameraRow(
                (eyeSpan + 2 * MOUTH_X * mouthSpan) / (1 + 4 * MOUTH_X * MOUTH_X),
                (noseOffset * MOUTH_Z - mouthOffset * NOSE_Z) / determinant,
                (mouthOffset * NOSE_Y - noseOffset * MOUTH_Y) / determinant);
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "HeadPose[yaw=%.1f, pitch=%.1f, roll=%.1f]", yaw, pitch, roll);
    }
}
