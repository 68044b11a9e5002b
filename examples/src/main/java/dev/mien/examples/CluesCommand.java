package dev.mien.examples;

import dev.mien.applications.FaceAnalyzer;
import dev.mien.applications.FaceClassifier;
import dev.mien.applications.FaceReport;
import dev.mien.applications.names.NameClues;
import dev.mien.features.photo.Photo;
import dev.mien.models.Pretrained;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The {@code clues} command: infers gender and age band from a face's name ranking and the birth statistics. */
@Command(name = "clues", description = "Infer gender and age band from the predicted first names alone.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class CluesCommand implements Callable<Integer> {
    @Parameters(paramLabel = "PHOTO", description = "The input photo.")
    Path file;

    @Option(names = "--model", paramLabel = "FILE", description = "A custom first-name classifier.")
    @Nullable
    Path modelFile;

    @Mixin
    YearOption yearOption;

    @Spec
    CommandSpec command;

    @Override
    public Integer call() throws IOException {
        Photo photo = Photo.read(file);
        NameClues clues = NameClues.of(Pretrained.nameStatistics());
        FaceClassifier names = modelFile == null ? Pretrained.names() : FaceClassifier.load(modelFile);
        try (FaceAnalyzer analyzer =
                yearOption.applyTo(FaceAnalyzer.builder().names(names)).build()) {
            List<FaceReport> faces = analyzer.analyze(photo);
            StringBuilder text = new StringBuilder(OutcomeFormatter.formatHeading(file, faces.size()));
            for (FaceReport face : faces) {
                text.append(OutcomeFormatter.formatFaceLine(
                        face.face(),
                        face.names() + ": suggests "
                                + clues.gender(face.names()).label() + ", " + formatAgeBand(clues, face)));
            }
            command.commandLine().getOut().println(text);
        }
        return 0;
    }

    private static String formatAgeBand(NameClues clues, FaceReport face) {
        return face.yearRadius() > 0
                ? "age unknown: the photo is an undated scan, so add --year"
                : clues.ageBand(face.names(), face.year()) + " in " + face.year();
    }
}
