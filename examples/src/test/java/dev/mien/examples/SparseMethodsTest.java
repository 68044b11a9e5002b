package dev.mien.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mien.testing.TestData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SparseMethodsTest {
    @TempDir
    Path directory;

    /** Copies a range of images of the first {@code subjectCount} ORL subjects, one subdirectory per subject. */
    private Path copyOrlSubjects(String name, int subjectCount, int firstImageNumber, int lastImageNumber)
            throws IOException {
        for (int person = 1; person <= subjectCount; person++) {
            Path subjectDirectory = Files.createDirectories(directory.resolve(name + "/s" + person));
            for (int imageNumber = firstImageNumber; imageNumber <= lastImageNumber; imageNumber++) {
                Files.copy(
                        TestData.resolvePath("orl/s" + person + "/" + imageNumber + ".png"),
                        subjectDirectory.resolve(imageNumber + ".png"));
            }
        }
        return directory.resolve(name);
    }

    @ParameterizedTest
    @ValueSource(strings = {"alsr", "src"})
    void galleryIdentifiesSubjectsAndRejectsImpostor(String method) throws IOException {
        Path model = directory.resolve("people.mien");

        MainTest.CommandResult trained = MainTest.runCommand(
                "train",
                copyOrlSubjects("known", 7, 1, 3),
                "--method",
                method,
                "--false-accept-rate",
                0.1,
                "--out",
                model);

        assertThat(trained.out() + trained.err()).contains("7 labels", "Protect it");
        assertThat(MainTest.runCommand("evaluate", copyOrlSubjects("later", 2, 5, 5), "--model", model)
                        .out())
                .contains("2 faces: top-1 100.0%");
        assertThat(MainTest.runCommand("describe", "--model", model).out()).contains("): unknown");
        assertThat(MainTest.runCommand("describe", "--json", "--model", model, directory.resolve("known/s2/1.png"))
                        .out())
                .contains("\"labels\":[{\"label\":\"s2\"", "\"unknown\":false");
    }

    @Test
    void alsrTrainsOnOnePhotoPerSubjectAndRendersVotes() throws IOException {
        Path model = directory.resolve("people.mien");
        MainTest.runCommand("train", copyOrlSubjects("known", 2, 1, 1), "--method", "alsr", "--out", model);

        MainTest.runCommand("describe", "--model", model, "--explain", directory.resolve("votes"));

        assertThat(ImageIO.read(directory.resolve("votes/portrait.why.png").toFile())
                        .getHeight())
                .isEqualTo(660);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"--false-accept-rate 0.1", "--method src --false-accept-rate 5", "--method alsr --extractor lbp"
            })
    void incompatibleOptionsAreUsageErrors(String options) {
        Stream<Object> trainArguments = Stream.of("train", directory, "--out", directory.resolve("model.mien"));

        assertThat(MainTest.runCommand(Stream.concat(trainArguments, Stream.of(options.split(" ")))
                                .toArray())
                        .exitStatus())
                .isEqualTo(2);
    }
}
