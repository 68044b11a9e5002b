package dev.mien.applications.quality;

import dev.mien.core.image.Eyes;
import dev.mien.core.image.Face;
import dev.mien.core.image.Point;
import dev.mien.core.image.Similarity;
import java.util.List;
import java.util.Optional;

/**
 * The measures that depend only on a face's landmarks. The bounding box is not used, because detectors clip it to the
 * photo.
 *
 * @param pose the head pose, if the face has five landmarks
 * @param toPhoto the transform to the photo from face coordinates, whose origin is the midpoint of the eyes and whose
 *     unit is the frontal interocular distance
 */
record FaceGeometry(Optional<HeadPose> pose, Similarity toPhoto) {
    /** The yaw in degrees beyond which the foreshortening correction is constant, because its error diverges. */
    private static final double MAX_CORRECTED_YAW = 60;

    // The ellipse from the forehead to the chin, in face coordinates.
    private static final double ELLIPSE_CENTER_Y = 0.45;
    private static final double ELLIPSE_RADIUS_X = 1.0;
    private static final double ELLIPSE_RADIUS_Y = 1.35;
    private static final int SAMPLES_PER_RADIUS = 16;

    static FaceGeometry of(Face face) {
        Optional<HeadPose> pose = face.landmarks().map(HeadPose::of);
        double yaw =
                Math.min(MAX_CORRECTED_YAW, Math.abs(pose.map(HeadPose::yaw).orElse(0.0)));
        Eyes eyes = face.eyes();
        double eyeAngle = Math.atan2(
                eyes.right().y() - eyes.left().y(),
                eyes.right().x() - eyes.left().x());
        return new FaceGeometry(
                pose,
                Similarity.around(
                        new Point(0, 0),
                        Point.mean(List.of(eyes.left(), eyes.right())),
                        eyes.distance() / Math.cos(Math.toRadians(yaw)),
                        pose.map(present -> Math.toRadians(present.roll())).orElse(eyeAngle)));
    }

    /** Returns the larger of the absolute yaw and pitch in degrees, or 0 if the pose is unknown. */
    double computeOutOfPlaneAngle() {
        return pose.map(present -> Math.max(Math.abs(present.yaw()), Math.abs(present.pitch())))
                .orElse(0.0);
    }

    /** Returns the fraction of the face ellipse that is outside a photo of the given size, sampled on a grid. */
    double computeTruncation(int photoWidth, int photoHeight) {
        int sampleCount = 0;
        int outsideCount = 0;
        for (int row = -SAMPLES_PER_RADIUS; row < SAMPLES_PER_RADIUS; row++) {
            for (int column = -SAMPLES_PER_RADIUS; column < SAMPLES_PER_RADIUS; column++) {
                double x = (column + 0.5) / SAMPLES_PER_RADIUS;
                double y = (row + 0.5) / SAMPLES_PER_RADIUS;
                if (x * x + y * y <= 1) {
                    Point sample =
                            toPhoto.apply(new Point(ELLIPSE_RADIUS_X * x, ELLIPSE_CENTER_Y + ELLIPSE_RADIUS_Y * y));
                    sampleCount++;
                    if (isOutside(sample.x(), photoWidth) || isOutside(sample.y(), photoHeight)) {
                        outsideCount++;
                    }
                }
            }
        }
        return (double) outsideCount / sampleCount;
    }

    private static boolean isOutside(double coordinate, int pixelCount) {
        return coordinate < -0.5 || coordinate > pixelCount - 0.5;
    }
}
