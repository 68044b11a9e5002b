package dev.mien.examples;

import dev.mien.applications.FaceModel;
import dev.mien.applications.dataset.DatasetException;
import dev.mien.applications.geo.extract.GeoExtractor;
import dev.mien.applications.geo.faces.GeoFaces;
import dev.mien.applications.geo.photos.GeoPhotos;
import dev.mien.core.batch.Batch;
import dev.mien.models.BundledDetector;
import dev.mien.models.Pretrained;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Options that locate geotagged photos and select the attributes to read from columns or to predict. */
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class GeoInputOptions {
    /** The attributes that a bundled model predicts. */
    enum EstimatedAttribute {
        AGE,
        GENDER,
        SMILING,
        GLASSES,
        BEARD,
        MUSTACHE,
        HAT,
        MOUTH_OPEN;

        GeoExtractor.Builder addTo(GeoExtractor.Builder extractor) {
            String attributeName = name().toLowerCase(Locale.ROOT);
            return switch (this) {
                case AGE -> extractor.attribute("apparent age", Pretrained.age());
                case GENDER -> extractor.attribute("apparent gender", Pretrained.gender());
                default -> extractor.attribute("estimated " + attributeName, Pretrained.attribute(attributeName));
            };
        }
    }

    @Parameters(
            paramLabel = "DATA",
            description = "A directory of photos with EXIF coordinates, or a CSV file of file, latitude and longitude.")
    Path path;

    @Option(
            names = "--attributes",
            split = ",",
            paramLabel = "COLUMN",
            description = "The columns to map. Default: numeric columns, and those with at most 12 distinct values.")
    List<String> attributeColumns = new ArrayList<>();

    @Option(
            names = "--regions",
            split = ",",
            paramLabel = "COLUMN",
            description = "The columns that contain region names. Default: region, state, city and similar columns.")
    List<String> regionColumns = new ArrayList<>();

    @Option(names = "--tags", paramLabel = "COLUMN", description = "The tag column. Default: tags.")
    @Nullable
    String tagsColumn;

    @Option(
            names = "--estimate",
            split = ",",
            paramLabel = "ATTRIBUTE",
            description = "Also map these predictions of the bundled models: age, gender, smiling, glasses, beard,"
                    + " mustache, hat or mouth_open.")
    Set<EstimatedAttribute> estimatedAttributes = new LinkedHashSet<>();

    @Option(names = "--model", paramLabel = "FILE", description = "Also map this model's predictions. Repeatable.")
    List<Path> modelFiles = new ArrayList<>();

    @Option(names = "--cropped", description = "Treat each photo as a tight crop of one face.")
    boolean cropped;

    Stream<Path> inputFiles() {
        return Stream.concat(Stream.of(path), modelFiles.stream());
    }

    GeoFaces extractFaces(long seed, Batch batch) throws IOException {
        GeoPhotos photos = readPhotos();
        GeoExtractor.Builder extractor = GeoExtractor.builder(BundledDetector.detector())
                .cropped(cropped)
                .seed(seed);
        estimatedAttributes.forEach(attribute -> attribute.addTo(extractor));
        for (Path modelFile : modelFiles) {
            extractor.attribute(
                    "estimated " + String.valueOf(modelFile.getFileName()).replaceFirst("\\.mien$", ""),
                    FaceModel.load(modelFile));
        }
        return extractor.build().extract(photos, batch);
    }

    private GeoPhotos readPhotos() throws DatasetException {
        if (tagsColumn != null && Files.isDirectory(path)) {
            throw new IllegalArgumentException(path + " is a directory, but --tags requires a CSV file");
        }
        GeoPhotos photos = Files.isDirectory(path)
                ? GeoPhotos.folder(path)
                : tagsColumn == null ? GeoPhotos.csv(path) : GeoPhotos.csv(path, tagsColumn);
        photos = regionColumns.isEmpty() ? photos : photos.withRegions(regionColumns);
        return attributeColumns.isEmpty() ? photos : photos.withAttributes(attributeColumns);
    }
}
