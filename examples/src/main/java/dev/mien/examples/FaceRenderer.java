package dev.mien.examples;

import dev.mien.core.image.Face;
import dev.mien.features.photo.Photo;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Renders the faces of a photo to an output image. */
@FunctionalInterface
interface FaceRenderer {
    void renderFaces(Path file, Photo photo, List<Face> faces) throws IOException;
}
