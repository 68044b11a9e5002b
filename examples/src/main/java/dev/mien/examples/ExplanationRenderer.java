package dev.mien.examples;

import dev.mien.applications.FaceClassifier;
import dev.mien.applications.explain.Explainer;
import dev.mien.applications.sparse.FaceGallery;
import dev.mien.classifiers.sparse.Alsr;
import dev.mien.core.image.Face;
import dev.mien.core.image.Image;
import dev.mien.features.photo.Photo;
import dev.mien.features.photo.Png;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;

/**
 * Renders the heat map of each face's top-ranked label, or ALSR's patch votes for it. The faces of a photo are tiled
 * from left to right in one image.
 */
final class ExplanationRenderer implements FaceRenderer {
    private final BiFunction<Photo, Face, Image> faceRenderer;
    private final OutputImageFiles imageFiles;

    ExplanationRenderer(FaceClassifier model, Path outputDirectory, List<Path> photos) throws IOException {
        this.faceRenderer = createFaceRenderer(model);
        this.imageFiles = new OutputImageFiles(outputDirectory, "why", OutputKind.HEAT_MAP, photos);
    }

    private static BiFunction<Photo, Face, Image> createFaceRenderer(FaceClassifier model) {
        if (model.classifier() instanceof Alsr) {
            FaceGallery gallery = FaceGallery.of(model);
            return (photo, face) -> gallery.votes(photo, face).image();
        }
        Explainer explainer = Explainer.of(model);
        return (photo, face) -> explainer.explain(photo, face).picture().image();
    }

    @Override
    public void renderFaces(Path file, Photo photo, List<Face> faces) throws IOException {
        List<BufferedImage> heatMaps = faces.stream()
                .map(face -> Png.toBufferedImage(faceRenderer.apply(photo, face)))
                .toList();
        if (heatMaps.isEmpty()) {
            return;
        }
        int width = heatMaps.get(0).getWidth();
        BufferedImage montage =
                new BufferedImage(heatMaps.size() * width, heatMaps.get(0).getHeight(), BufferedImage.TYPE_3BYTE_BGR);
        for (int i = 0; i < heatMaps.size(); i++) {
            montage.getRaster().setRect(i * width, 0, heatMaps.get(i).getRaster());
        }
        imageFiles.write(file, montage);
    }
}
