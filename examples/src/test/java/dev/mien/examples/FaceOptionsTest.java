package dev.mien.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mien.core.image.Image;
import dev.mien.core.image.Similarity;
import dev.mien.features.photo.Photo;
import dev.mien.features.photo.Rendering;
import dev.mien.models.Pretrained;
import dev.mien.testing.ChildJvm;
import dev.mien.testing.Portrait;
import dev.mien.testing.TestData;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class FaceOptionsTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path directory;

    @BeforeEach
    void redirectNetworkCache() {
        System.setProperty("mien.cache", directory.resolve("cache").toString());
    }

    @AfterEach
    void restoreNetworkCache() {
        System.clearProperty("mien.cache");
    }

    private int runCommand(Object... arguments) {
        return Main.run(
                new PrintWriter(out, true),
                new PrintWriter(err, true),
                Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
    }

    private Path writePortrait(String name) throws IOException {
        Path file = directory.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.write(file, Portrait.readJpeg());
    }

    @Test
    void annotateMarksEyesWithoutOverwritingInputs() throws IOException {
        Path photoWithOutputName = writePortrait("marked/a.faces.png");
        Path outputDirectory = photoWithOutputName.getParent();

        assertThat(runCommand(
                        "describe",
                        writePortrait("one/a.jpg"),
                        writePortrait("two/a.jpg"),
                        photoWithOutputName,
                        "--annotate",
                        outputDirectory))
                .isZero();

        assertThat(photoWithOutputName).hasBinaryContent(Portrait.readJpeg());
        assertThat(outputDirectory.toFile().list())
                .containsExactlyInAnyOrder("a.faces.png", "a.faces-2.png", "a.faces-3.png", "a.faces.faces.png");
        BufferedImage image =
                ImageIO.read(outputDirectory.resolve("a.faces-2.png").toFile());
        assertThat(image.getRGB(116, 92, 16, 16, null, 0, 16)).contains(Color.CYAN.getRGB());
        assertThat(image.getRGB(159, 95, 16, 16, null, 0, 16)).contains(Color.MAGENTA.getRGB());
    }

    @Test
    void annotatingIntoInputDirectoryIsIdempotent() throws IOException {
        Path photos = writePortrait("in/a.jpg").getParent();
        writePortrait("in/old/b.faces.png");

        assertThat(runCommand("describe", photos, "--annotate", photos)).isZero();
        assertThat(runCommand("describe", photos, "--annotate", photos)).isZero();

        assertThat(photos.toFile().list())
                .containsExactlyInAnyOrder("a.jpg", "old", "a.faces.png", "b.faces.faces.png");
    }

    @Test
    void unwritableOutputDirectoryIsRejectedBeforeProcessing() throws IOException {
        Path photo = writePortrait("a.jpg");

        assertThat(runCommand("describe", photo, "--json", "--annotate", photo.resolve("marked")))
                .isOne();

        assertThat(out.toString()).isEmpty();
        assertThat(err.toString()).contains("is not a writable directory");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void nonAsciiFileNameIsAnnotatedInPosixLocale() throws Exception {
        Path photos = writePortrait("in/a.jpg").getParent();
        Files.write(Path.of(URI.create(photos.toUri() + "Zo%C3%AB.jpg")), Portrait.readJpeg());
        Path outputDirectory = directory.resolve("marked");
        Path log = directory.resolve("log");
        ProcessBuilder builder = ChildJvm.of(
                        List.of(), Main.class, "describe", photos.toString(), "--annotate", outputDirectory.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().put("LC_ALL", "C");

        assertThat(builder.start().waitFor())
                .as(Files.readString(log, StandardCharsets.ISO_8859_1))
                .isZero();

        assertThat(outputDirectory.toFile().list()).containsExactlyInAnyOrder("a.faces.png", "Zo_.faces.png");
    }

    @Test
    void standardOutputErrorFailsCommand() {
        PrintWriter closed = new PrintWriter(out);
        closed.close();

        assertThat(Main.run(closed, new PrintWriter(err, true), "describe")).isOne();

        assertThat(err.toString()).contains("The results could not be written");
    }

    @Test
    void smallestFaceOptionSetsMinimumFaceSize() throws IOException {
        BufferedImage canvas = new BufferedImage(3000, 2000, BufferedImage.TYPE_3BYTE_BGR);
        Image smallFace =
                Photo.read(Portrait.readJpeg(), "a").render(new Similarity(4.3, 0, 0, 0), 70, 60, Rendering.COLOUR);
        canvas.getRaster().setDataElements(900, 700, 70, 60, smallFace.pixels());
        Path file = directory.resolve("far.bmp");
        ImageIO.write(canvas, "bmp", file.toFile());

        assertThat(runCommand("describe", file)).isZero();
        assertThat(out.toString()).doesNotContain("1 face");
        assertThat(runCommand("describe", file, "--smallest-face", 0.007)).isZero();
        assertThat(out.toString()).contains("1 face");
        assertThat(runCommand("describe", file, "--smallest-face", 40)).isEqualTo(2);
    }

    @Test
    void invalidNetworkFileIsNotCached() throws IOException {
        Path photo = writePortrait("a.jpg");

        Path model = directory.resolve("a.mien");
        Pretrained.gender().save(model);

        assertThat(runCommand("describe", photo, "--model", model, "--embedding", photo))
                .isOne();
        assertThat(runCommand("describe", photo, "--model", model, "--detector", photo))
                .isOne();

        assertThat(err.toString()).contains("a.jpg is not an ONNX network");
        assertThat(directory.resolve("cache")).doesNotExist();
    }

    @Test
    void embeddingWithoutModelIsUsageError() throws IOException {
        assertThat(runCommand("describe", "--embedding", writePortrait("a.onnx")))
                .isEqualTo(2);

        assertThat(err.toString()).startsWith("--embedding requires a --model");
    }

    @Test
    void networkFilesExcludeNamedNetworks() throws IOException {
        Path file = writePortrait("a.onnx");
        DescribeCommand withNames =
                CommandLine.populateCommand(new DescribeCommand(), "--detector", "haar", "--embedding", "sface");
        DescribeCommand withFiles =
                CommandLine.populateCommand(new DescribeCommand(), "--detector=" + file, "--embedding=" + file);

        assertThat(withNames.backendOptions.networkFiles()).isEmpty();
        assertThat(withFiles.backendOptions.networkFiles()).containsExactly(file, file);
    }

    @Test
    void detectorOptionAppliesToBundledModels() throws IOException {
        assertThat(runCommand("describe", writePortrait("a.jpg"), "--detector", "haar"))
                .isZero();
        assertThat(runCommand("describe", writePortrait("a.jpg"), "--detector", "harr"))
                .isEqualTo(2);

        assertThat(out.toString()).containsOnlyOnce("a.jpg: 1 face");
        assertThat(err.toString()).contains("harr is neither a file nor one of bundled, haar, yunet");
    }

    @Test
    void embeddingModelLoadsWithoutEmbeddingOption() throws IOException {
        Path embedding = TestData.resolveNetwork("mobilefacenet.onnx");
        Path detector = TestData.resolveNetwork("face_detection_yunet_2023mar.onnx");
        for (int i = 0; i < 12; i++) {
            Path copy = directory.resolve("data/s" + (1 + i / 6) + "/" + (1 + i % 6) + ".png");
            Files.createDirectories(copy.getParent());
            Files.copy(TestData.resolvePath("orl/" + directory.resolve("data").relativize(copy)), copy);
        }
        Path model = directory.resolve("model.mien");

        assertThat(runCommand(
                        "train",
                        directory.resolve("data"),
                        "--out",
                        model,
                        "--embedding",
                        embedding,
                        "--detector",
                        detector))
                .as(err::toString)
                .isZero();
        assertThat(runCommand("describe", TestData.resolvePath("orl/s2/9.png"), "--model", model, "--json"))
                .isZero();
        Path otherModel = directory.resolve("other.mien");
        Pretrained.names().save(otherModel);
        assertThat(runCommand("describe", writePortrait("a.jpg"), "--model", otherModel, "--embedding", embedding))
                .isOne();

        assertThat(out.toString()).contains("\"labels\":[{\"label\":\"s2\"");
        assertThat(directory.resolve("cache")).doesNotExist();
        assertThat(err.toString()).contains("The model was not trained on " + embedding);
    }
}
