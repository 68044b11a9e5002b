package dev.mien.features.locate;

import dev.mien.core.image.Box;
import dev.mien.core.image.Face;
import dev.mien.core.image.Landmarks;
import dev.mien.core.image.Point;
import dev.mien.core.image.Similarity;
import java.util.List;

/**
 * Five landmarks in photo coordinates, and their frame: the similarity transform fitted from the mean shape to them.
 * One frame unit is the mean shape's interocular distance, which unlike the observed distance barely varies with yaw.
 */
record LandmarkShape(List<Point> points, Similarity frame) {
    static final Point ORIGIN = new Point(0, 0);
    static final List<Point> MEAN_SHAPE =
            Point.listOf(-0.5f, -0.53f, 0.5f, -0.53f, 0, 0.06f, -0.42f, 0.5f, 0.42f, 0.5f);
    static final int COORDINATE_COUNT = 2 * Landmarks.COUNT;

    /** The side of a face's bounding box, in frame units. */
    static final double BOX_SIDE = 2.4;

    static LandmarkShape of(List<Point> points) {
        return new LandmarkShape(points, Similarity.fit(MEAN_SHAPE, points));
    }

    /** Returns the mean shape, transformed by {@code frame}. */
    static LandmarkShape ofMeanShape(Similarity frame) {
        return new LandmarkShape(frame.apply(MEAN_SHAPE), frame);
    }

    /** Returns the face's landmarks or, if it has none, the mean shape fitted to its eyes. */
    static LandmarkShape of(Face face) {
        List<Point> eyes = List.of(face.eyes().left(), face.eyes().right());
        return face.landmarks()
                .map(landmarks -> of(landmarks.points()))
                .orElseGet(() -> ofMeanShape(Similarity.fit(MEAN_SHAPE.subList(0, 2), eyes)));
    }

    /** Creates a similarity transform within a frame; the shift is in frame units and the rotation in radians. */
    static Similarity createPerturbation(double dx, double dy, double logScale, double rotation) {
        return Similarity.around(ORIGIN, new Point(dx, dy), Math.exp(logScale), rotation);
    }

    /** Returns this shape transformed by {@code perturbation}, which is expressed in frame coordinates. */
    LandmarkShape perturbedBy(Similarity perturbation) {
        return of(frame.inverse().andThen(perturbation).andThen(frame).apply(points));
    }

    /** Returns the coordinate differences from these points to {@code targets}, in frame coordinates. */
    float[] computeOffsetsTo(List<Point> targets) {
        Similarity toFrame = frame.inverse();
        float[] offsets = Point.toCoordinates(toFrame.apply(targets));
        float[] current = Point.toCoordinates(toFrame.apply(points));
        for (int i = 0; i < COORDINATE_COUNT; i++) {
            offsets[i] -= current[i];
        }
        return offsets;
    }

    /** Returns this shape displaced by {@code offsets}; the inverse of {@link #computeOffsetsTo}. */
    LandmarkShape movedBy(float[] offsets) {
        float[] moved = Point.toCoordinates(frame.inverse().apply(points));
        for (int i = 0; i < COORDINATE_COUNT; i++) {
            moved[i] += offsets[i];
        }
        return of(frame.apply(Point.listOf(moved)));
    }

    /** Returns the mean distance between corresponding landmarks, in this shape's frame units. */
    double computeNormalizedError(LandmarkShape other) {
        double sum = 0;
        for (int i = 0; i < Landmarks.COUNT; i++) {
            sum += points.get(i).distanceTo(other.points.get(i));
        }
        return sum / Landmarks.COUNT / frame.scale();
    }

    Point center() {
        return frame.apply(ORIGIN);
    }

    Box box() {
        double side = BOX_SIDE * frame.scale();
        return Box.around(frame.apply(new Point(0, -0.1)), side, side);
    }
}
