package dev.mien.features.align;

import dev.mien.core.image.Eyes;
import dev.mien.core.image.Face;
import dev.mien.core.image.Image;
import dev.mien.core.image.Landmarks;
import dev.mien.core.image.Point;
import dev.mien.core.image.Similarity;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.store.Codec;
import dev.mien.core.store.Codecs;
import dev.mien.core.store.Section;
import dev.mien.features.photo.Photo;
import dev.mien.features.photo.Rendering;
import java.util.List;

/**
 * Aligns by the least-squares similarity transform from a face's landmarks to a template.
 *
 * @param template the target positions of the two eyes, or of all five landmarks, in the aligned image
 */
record TemplateAligner(int width, int height, boolean rgb, List<Point> template) implements FaceAligner {
    static final Codec<TemplateAligner> CODEC =
            Codec.of("template-aligner", TemplateAligner.class, TemplateAligner::write, TemplateAligner::read);

    /** The five-point template published by InsightFace. */
    static final TemplateAligner ARC_FACE = new TemplateAligner(
            112,
            112,
            true,
            Point.listOf(
                    38.2946f, 51.6963f, 73.5318f, 51.5014f, 56.0252f, 71.7366f, 41.5493f, 92.3655f, 70.7299f,
                    92.2041f));

    /** Rounds the template to its stored {@code float} precision, so that a loaded aligner equals the saved one. */
    TemplateAligner {
        checkSideLength("width", width);
        checkSideLength("height", height);
        Preconditions.checkArgument(
                template.size() == 2 || template.size() == Landmarks.COUNT,
                "template has %d points, but must have 2 or 5",
                template.size());
        template = Point.listOf(Point.toCoordinates(template));
    }

    static int checkSideLength(String name, int pixels) {
        return Preconditions.checkInRange(name, pixels, 8, 2048);
    }

    @Override
    public Image align(Photo photo, Eyes eyes) {
        return align(photo, List.of(eyes.left(), eyes.right()));
    }

    @Override
    public Image align(Photo photo, Face face) {
        return face.landmarks()
                .map(landmarks -> align(photo, landmarks.points().subList(0, template.size())))
                .orElseGet(() -> align(photo, face.eyes()));
    }

    private Image align(Photo photo, List<Point> points) {
        Similarity toPhoto =
                Similarity.fit(points, template.subList(0, points.size())).inverse();
        return photo.render(toPhoto, width, height, rgb ? Rendering.COLOUR : Rendering.GREY);
    }

    @Override
    public Input input() {
        return template.size() == Landmarks.COUNT ? Input.LANDMARKS : Input.EYES;
    }

    @Override
    public String id() {
        return "template-" + Codecs.of(CODEC).fingerprint(this);
    }

    @Override
    public String toString() {
        return "TemplateAligner[" + width + "x" + height + (rgb ? " RGB, " : " grayscale, ") + template.size()
                + " landmarks]";
    }

    private void write(Section.Writer out) {
        out.integer("width", width)
                .integer("height", height)
                .integer("channels", rgb ? 3 : 1)
                .floats("template", Point.toCoordinates(template));
    }

    private static TemplateAligner read(Section in) {
        return new TemplateAligner(
                in.integer("width"),
                in.integer("height"),
                in.integer("channels") == 3,
                Point.listOf(in.floats("template")));
    }
}
