package dev.mien.features.align;

import dev.mien.core.image.Eyes;
import dev.mien.core.image.Face;
import dev.mien.core.image.Image;
import dev.mien.core.image.Landmarks;
import dev.mien.core.image.Point;
import dev.mien.core.image.Similarity;
import dev.mien.core.store.Codec;
import dev.mien.features.photo.Photo;
import dev.mien.features.photo.Rendering;
import java.util.List;

/**
 * Crops the detector's bounding box as a grayscale square with the same center and area. It rotates only by the
 * multiple of 90 degrees that makes the face most upright.
 */
record BoxAligner(int side) implements FaceAligner {
    static final Codec<BoxAligner> CODEC = Codec.of(
            "box-aligner",
            BoxAligner.class,
            (aligner, out) -> out.integer("side", aligner.side),
            in -> new BoxAligner(in.integer("side")));

    /** The mean interocular distance, as a fraction of the box side. */
    private static final double EYE_DISTANCE_FRACTION = 0.39;

    /** The mean offset of the eyes above the box center, as a fraction of the box side. */
    private static final double EYE_OFFSET_FRACTION = 0.115;

    /** The interocular distance, as a fraction of the box side, below which the eye line's direction is unreliable. */
    private static final double MIN_EYE_DISTANCE_FRACTION = 0.1;

    BoxAligner {
        TemplateAligner.checkSideLength("side", side);
    }

    @Override
    public Image align(Photo photo, Face face) {
        double boxSide = Math.sqrt(face.box().area());
        boolean profile = face.eyes().distance() < MIN_EYE_DISTANCE_FRACTION * boxSide;
        double roll =
                face.landmarks().map(BoxAligner::computeRoll).orElseGet(() -> profile ? 0 : computeRoll(face.eyes()));
        return cropSquare(photo, face.box().centre(), boxSide, roll);
    }

    @Override
    public Image align(Photo photo, Eyes eyes) {
        Point eyeMidpoint = Point.mean(List.of(eyes.left(), eyes.right()));
        double boxSide = eyes.distance() / EYE_DISTANCE_FRACTION;
        double roll = computeRoll(eyes);
        double offset = EYE_OFFSET_FRACTION * boxSide;
        Point center = new Point(eyeMidpoint.x() - offset * Math.sin(roll), eyeMidpoint.y() + offset * Math.cos(roll));
        return cropSquare(photo, center, boxSide, roll);
    }

    /** Uses the direction from the eyes to the mouth, which unlike the eye line is also defined in a profile. */
    private static double computeRoll(Landmarks landmarks) {
        Point eyes =
                Point.mean(List.of(landmarks.eyes().left(), landmarks.eyes().right()));
        Point mouth = Point.mean(List.of(landmarks.leftMouth(), landmarks.rightMouth()));
        return roundToQuarterTurn(mouth.y() - eyes.y(), eyes.x() - mouth.x());
    }

    private static double computeRoll(Eyes eyes) {
        return roundToQuarterTurn(
                eyes.right().x() - eyes.left().x(),
                eyes.right().y() - eyes.left().y());
    }

    /** Returns the angle of a vector in radians, rounded to a multiple of 90 degrees. 45 degrees rounds to 0. */
    private static double roundToQuarterTurn(double x, double y) {
        return Math.rint(Math.atan2(y, x) / (Math.PI / 2)) * (Math.PI / 2);
    }

    private Image cropSquare(Photo photo, Point center, double boxSide, double roll) {
        Point outputCenter = new Point((side - 1) / 2.0, (side - 1) / 2.0);
        return photo.render(Similarity.around(outputCenter, center, boxSide / side, roll), side, side, Rendering.GREY);
    }

    @Override
    public int width() {
        return side;
    }

    @Override
    public int height() {
        return side;
    }

    @Override
    public String id() {
        return "box-" + side;
    }

    @Override
    public Input input() {
        return Input.BOX;
    }
}
