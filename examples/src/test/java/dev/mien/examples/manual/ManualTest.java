package dev.mien.examples.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mien.applications.dataset.FaceDataset;
import dev.mien.applications.dataset.LabelledPhoto;
import dev.mien.core.image.Eyes;
import dev.mien.features.neural.NetworkCache;
import dev.mien.features.neural.OnnxNetwork;
import dev.mien.testing.ChildJvm;
import dev.mien.testing.ManualPage;
import dev.mien.testing.Portrait;
import dev.mien.testing.TestData;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles and runs the Java blocks of the README and the manual, and checks their links. */
class ManualTest {
    private static final int PERSON_COUNT = 30;
    private static final Path FIXTURES = Path.of("src/test/resources/dev/mien/examples/manual/fixtures.txt");
    private static final Pattern RELATIVE_LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");

    @TempDir
    Path directory;

    @Test
    void everyJavaBlockCompilesWithTheImportsOfItsPage() throws IOException {
        assertThat(compilePages().resolve("Page_README_md.class")).isNotEmptyFile();
    }

    @Test
    void blockWithAMissingImportFailsToCompile() throws IOException {
        Path page = Files.writeString(directory.resolve("example.md"), "```java\nPhoto copy = photo;\n```\n");

        assertThat(ManualPage.compile(List.of(new ManualPage(page, FIXTURES)), directory))
                .contains("class Photo");
    }

    /** Uses real photos with synthetic labels. YuNet is added to the cache in advance, so nothing is downloaded. */
    @Test
    @Tag("slow")
    void everyJavaBlockRuns() throws IOException, InterruptedException {
        writeDataset();
        Path log = directory.resolve("log.txt");
        int exitStatus = new ProcessBuilder(
                        ChildJvm.getJavaExecutable(),
                        "-Dmien.cache=" + directory.resolve("networks"),
                        "-Djava.awt.headless=true",
                        "-cp",
                        compilePages() + File.pathSeparator + System.getProperty("java.class.path"),
                        ManualPage.MAIN_CLASS)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start()
                .waitFor();

        assertThat(exitStatus).as(Files.readString(log)).isZero();
    }

    @Test
    void everyLinkResolvesToAFileAndAHeading() throws IOException {
        for (Path page : listPages()) {
            Matcher link = RELATIVE_LINK.matcher(Files.readString(page));
            while (link.find()) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                assertThat(target).as("link target in %s", page).exists();
                if (link.group(2) != null) {
                    assertThat(listAnchors(target))
                            .as("anchors of %s, linked from %s", target, page)
                            .contains(link.group(2));
                }
            }
        }
    }

    private static List<Path> listPages() throws IOException {
        try (Stream<Path> docs = Files.list(Path.of("../docs"))) {
            Stream<Path> topLevelPages =
                    Stream.of("README.md", "CONTRIBUTING.md", "CHANGELOG.md").map(name -> Path.of("..", name));
            return Stream.concat(topLevelPages, docs.sorted())
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList();
        }
    }

    /** Returns the anchors that GitHub generates for the headings of {@code page}. */
    private static List<String> listAnchors(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.toLowerCase(Locale.ROOT)
                        .replaceAll("^#+ |[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    /** Compiles every page but spark.md, which the Spark example module tests, and returns the output directory. */
    private Path compilePages() throws IOException {
        List<ManualPage> pages = listPages().stream()
                .filter(page -> !page.endsWith("spark.md"))
                .map(page -> new ManualPage(page, FIXTURES))
                .toList();
        Path outputDirectory = Files.createDirectory(directory.resolve("classes"));
        assertThat(ManualPage.compile(pages, outputDirectory)).isEmpty();
        return outputDirectory;
    }

    private void writeDataset() throws IOException {
        List<LabelledPhoto> photos =
                FaceDataset.csv(TestData.resolvePath("lfw/labels.csv")).photos();
        StringBuilder csv = new StringBuilder("file,person,first_name,gender,age,glasses,smiling,group,"
                + "left_eye_x,left_eye_y,right_eye_x,right_eye_y\n");
        for (int i = 1, personIndex = 0; personIndex < PERSON_COUNT; i++) {
            if (photos.get(i).file().toString().endsWith("_0002.jpg")
                    && photos.get(i - 1).person().equals(photos.get(i).person())) {
                for (LabelledPhoto photo : photos.subList(i - 1, i + 1)) {
                    csv.append(formatRow(photo, personIndex));
                }
                personIndex++;
            }
        }
        Files.writeString(directory.resolve("labels.csv"), csv);
        Files.copy(TestData.resolvePath("photos/two-people.jpg"), directory.resolve("party.jpg"));
        Files.write(directory.resolve("portrait.jpg"), Portrait.readJpeg());
        Files.copy(TestData.resolveNetwork("mobilefacenet.onnx"), directory.resolve("embedding.onnx"));
        NetworkCache.at(directory.resolve("networks"))
                .add(OnnxNetwork.read(TestData.resolveNetwork("face_detection_yunet_2023mar.onnx")));
    }

    private static String formatRow(LabelledPhoto photo, int personIndex) {
        Eyes eyes = photo.eyes().orElseThrow();
        return Stream.of(
                        photo.file().toAbsolutePath(),
                        "person " + personIndex,
                        List.of("Dana", "Chris", "Ann").get(personIndex % 3),
                        personIndex % 2 == 0 ? "female" : "male",
                        2 * personIndex + 5,
                        personIndex / 2 % 2 == 0 ? "yes" : "no",
                        personIndex / 3 % 2 == 0 ? "yes" : "no",
                        personIndex < PERSON_COUNT / 2 ? "a" : "b",
                        eyes.left().x(),
                        eyes.left().y(),
                        eyes.right().x(),
                        eyes.right().y())
                .map(String::valueOf)
                .collect(Collectors.joining(",", "", "\n"));
    }
}
