package dev.mien.examples.tour;

import dev.mien.core.FeatureVector;
import dev.mien.core.image.Face;
import dev.mien.core.image.Image;
import dev.mien.features.align.FaceAligner;
import dev.mien.features.extract.FeatureExtractor;
import dev.mien.features.extract.JoinedExtractor;
import dev.mien.features.filter.FaceFilter;
import dev.mien.features.photo.Photo;
import dev.mien.features.texture.Hog;
import dev.mien.features.texture.Lbp;
import dev.mien.features.texture.Pixels;
import dev.mien.models.BundledDetector;
import dev.mien.models.Pretrained;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** A {@link FeatureExtractor} converts an aligned face to a feature vector. */
@Command(name = "extractor", description = "FeatureExtractor: run four extractors on each face.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class ExtractorExample implements Callable<Integer> {
    @Parameters(paramLabel = "PHOTO", description = "A photo of a face.")
    Path file;

    @Override
    public Integer call() throws IOException {
        List<FeatureExtractor> extractors = List.of(
                FeatureExtractor.llcPyramid(Pretrained.codebook()),
                FaceFilter.tanTriggs().before(Lbp.standard()),
                Hog.standard(),
                JoinedExtractor.of(Hog.standard(), Pixels.standardised()));

        Photo photo = Photo.read(file);
        for (Face face : BundledDetector.detector().detect(photo)) {
            Image aligned = FaceAligner.builder().build().align(photo, face);
            for (FeatureExtractor extractor : extractors) {
                FeatureVector features = extractor.extract(aligned);
                System.out.println(extractor.getClass().getSimpleName() + ": " + features.values());
            }
        }
        return 0;
    }
}
