package dev.mien.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.mien.core.image.Image;
import dev.mien.features.neural.FaceNetwork;
import dev.mien.features.neural.NetworkDetector;
import dev.mien.features.neural.OnnxNetwork;
import dev.mien.features.photo.Photo;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checks that the recipes in {@code training} agree with the library. */
class TrainingRecipeTest {
    private static final Path RECIPE_DIRECTORY = Path.of("..", "training");

    @TempDir
    Path directory;

    @Test
    void faceExporterCompiles() {
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int exitStatus = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        errors,
                        errors,
                        "-proc:none",
                        "-cp",
                        System.getProperty("java.class.path"),
                        "-d",
                        directory.toString(),
                        RECIPE_DIRECTORY.resolve("ExportFaces.java").toString());

        assertThat(exitStatus).as(errors.toString(Charset.defaultCharset())).isZero();
    }

    @Test
    @Tag("slow")
    void trainedNetworksRunOnOpenCv() throws IOException, InterruptedException {
        String python = System.getProperty("mien.python", "");
        assumeTrue(!python.isEmpty(), "Skipped: set -Dmien.python to the Python of training/environment.yml");
        Path log = directory.resolve("log.txt");
        int exitStatus = new ProcessBuilder(
                        python,
                        "-B",
                        "-m",
                        "pytest",
                        "--basetemp",
                        directory.resolve("output").toString())
                .directory(RECIPE_DIRECTORY.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start()
                .waitFor();
        assertThat(exitStatus).as(Files.readString(log)).isZero();

        Image blank = Image.gray(112, 112, new byte[112 * 112]);
        try (FaceNetwork extractor = FaceNetwork.of(readExport("face-network.onnx"));
                NetworkDetector detector = NetworkDetector.of(readExport("detector.onnx"))) {
            assertThat(extractor.extract(blank).space().channelLengths()).containsExactly(128, 256, 101, 8);
            assertThat(detector.detect(Photo.of(blank))).isEmpty();
        }
    }

    private OnnxNetwork readExport(String fileName) throws IOException {
        try (Stream<Path> files = Files.walk(directory)) {
            return OnnxNetwork.read(
                    files.filter(file -> file.endsWith(fileName)).findFirst().orElseThrow());
        }
    }
}
