package dev.mien.examples.tour;

import dev.mien.applications.FaceAnalyzer;
import dev.mien.applications.FaceReport;
import dev.mien.applications.assign.Assigner;
import dev.mien.applications.assign.Assignment;
import dev.mien.features.photo.Photo;
import dev.mien.models.Pretrained;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** An {@link Assigner} matches the names of a caption to the faces of a photo. */
@Command(name = "assigner", description = "Assigner: match names to faces.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class AssignerExample implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "PHOTO", description = "A photo of one or more people.")
    Path file;

    @Parameters(index = "1..*", arity = "1..*", paramLabel = "NAME", description = "Their names, in any order.")
    List<String> names;

    @Override
    public Integer call() throws IOException {
        Assigner<FaceReport> assigner = Assigner.builder()
                .compatibility(Pretrained.nameCompatibility())
                .unnamedBelow(0.7)
                .build();

        try (FaceAnalyzer analyzer = Pretrained.analyzer()) {
            Assignment result = assigner.assign(analyzer.analyze(Photo.read(file)), names);
            System.out.println("From left to right: "
                    + result.faces().stream()
                            .map(face -> face.name().orElse("?"))
                            .toList());
        }
        return 0;
    }
}
