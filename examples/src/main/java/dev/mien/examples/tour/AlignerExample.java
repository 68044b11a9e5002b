package dev.mien.examples.tour;

import dev.mien.core.image.Face;
import dev.mien.core.image.Image;
import dev.mien.features.align.FaceAligner;
import dev.mien.features.photo.Photo;
import dev.mien.features.photo.Png;
import dev.mien.models.BundledDetector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** A {@link FaceAligner} warps a face to an upright crop with the eyes at fixed coordinates. */
@Command(name = "aligner", description = "FaceAligner: save a photo's first face, aligned.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class AlignerExample implements Callable<Integer> {
    @Parameters(paramLabel = "PHOTO", description = "A photo of a face.")
    Path file;

    @Parameters(paramLabel = "PNG", description = "The output file, which must not exist.")
    Path outputFile;

    @Override
    public Integer call() throws IOException {
        if (!Files.notExists(outputFile)) {
            throw new IllegalArgumentException(outputFile + " already exists");
        }
        Photo photo = Photo.read(file);
        List<Face> faces = BundledDetector.detector().detect(photo);
        if (faces.isEmpty()) {
            throw new IllegalArgumentException("No face was detected in " + file);
        }

        FaceAligner aligner =
                FaceAligner.builder().size(240, 300).eyeSpan(0.3).colour(true).build();
        Image aligned = aligner.align(photo, faces.get(0));
        Png.write(outputFile, Png.toBufferedImage(aligned));
        System.out.println("Saved " + outputFile + ": a " + aligned);
        return 0;
    }
}
