package dev.mien.examples;

import dev.mien.core.image.Box;
import dev.mien.core.image.Face;
import dev.mien.core.image.Point;
import dev.mien.core.image.Similarity;
import dev.mien.features.photo.Photo;
import dev.mien.features.photo.Png;
import dev.mien.features.photo.Rendering;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Draws each face's bounding box and landmarks on a copy of the photo as displayed. The left eye is cyan and the right
 * eye magenta, which shows the orientation of a rotated face.
 */
final class AnnotationRenderer implements FaceRenderer {
    /** The longer side of the output, unless a face would then be narrower than {@link #MIN_LANDMARK_FACE_WIDTH}. */
    private static final int DEFAULT_SIDE_PIXELS = 1600;

    private static final int MAX_SIDE_PIXELS = 3200;

    /** The face width in output pixels below which landmarks are omitted, because they would cover the face. */
    private static final int MIN_LANDMARK_FACE_WIDTH = 32;

    private final OutputImageFiles imageFiles;

    AnnotationRenderer(Path outputDirectory, List<Path> photos) throws IOException {
        this.imageFiles = new OutputImageFiles(outputDirectory, "faces", OutputKind.ANNOTATED_PHOTO, photos);
    }

    @Override
    public void renderFaces(Path file, Photo photo, List<Face> faces) throws IOException {
        renderCaptionedFaces(file, photo, faces, List.of());
    }

    /** Draws and saves the annotations, with {@code captions.get(i)} below {@code faces.get(i)}. */
    void renderCaptionedFaces(Path file, Photo photo, List<Face> faces, List<String> captions) throws IOException {
        double downscale = selectDownscale(photo, faces);
        BufferedImage image = renderDownscaled(photo, downscale);
        Graphics2D graphics = image.createGraphics();
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.scale(1 / downscale, 1 / downscale);
        graphics.translate(0.5, 0.5);
        faces.forEach(face -> drawFace(graphics, face, downscale));
        graphics.dispose();
        for (int i = 0; i < captions.size(); i++) {
            Box box = faces.get(i).box();
            double height = Math.max(14, box.width() / downscale / 5);
            double top = Math.min((box.y() + box.height()) / downscale, image.getHeight() - height);
            CaptionRenderer.drawCaption(
                    image, captions.get(i), new Box(box.x() / downscale, top, box.width() / downscale + 1, height));
        }
        imageFiles.write(file, image);
    }

    private static double selectDownscale(Photo photo, List<Face> faces) {
        double longerSide = Math.max(photo.width(), photo.height());
        double downscale = faces.stream()
                .mapToDouble(face -> Math.floor(face.box().width()) / MIN_LANDMARK_FACE_WIDTH)
                .reduce(longerSide / DEFAULT_SIDE_PIXELS, Math::min);
        return Math.max(downscale, Math.max(1, longerSide / MAX_SIDE_PIXELS));
    }

    private static void drawFace(Graphics2D graphics, Face face, double downscale) {
        Box box = face.box();
        double lineWidth = Math.max(downscale, box.width() / 80);
        graphics.setStroke(new BasicStroke((float) lineWidth));
        graphics.setColor(Color.GREEN);
        graphics.draw(new Rectangle2D.Double(box.x(), box.y(), box.width(), box.height()));
        if (box.width() >= MIN_LANDMARK_FACE_WIDTH * downscale) {
            face.landmarks()
                    .ifPresent(landmarks ->
                            landmarks.points().forEach(point -> drawPoint(graphics, point, lineWidth, Color.GREEN)));
            drawPoint(graphics, face.eyes().left(), 1.5 * lineWidth, Color.CYAN);
            drawPoint(graphics, face.eyes().right(), 1.5 * lineWidth, Color.MAGENTA);
        }
    }

    private static BufferedImage renderDownscaled(Photo photo, double downscale) {
        int width = (int) Math.ceil(photo.width() / downscale);
        int height = (int) Math.ceil(photo.height() / downscale);
        Similarity toPhoto = new Similarity(downscale, 0, (downscale - 1) / 2, (downscale - 1) / 2);
        return Png.toBufferedImage(photo.render(toPhoto, width, height, Rendering.COLOUR));
    }

    private static void drawPoint(Graphics2D graphics, Point point, double radius, Color color) {
        graphics.setColor(color);
        graphics.fill(new Ellipse2D.Double(point.x() - radius, point.y() - radius, 2 * radius, 2 * radius));
    }
}
