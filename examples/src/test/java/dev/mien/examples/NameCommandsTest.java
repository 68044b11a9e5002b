package dev.mien.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mien.applications.dataset.FaceDataset;
import dev.mien.applications.dataset.LabelledPhoto;
import dev.mien.features.photo.Png;
import dev.mien.testing.Portrait;
import dev.mien.testing.TestData;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NameCommandsTest {
    @TempDir
    Path directory;

    private Path writePortrait() throws IOException {
        return Files.write(directory.resolve("portrait.jpg"), Portrait.readJpeg());
    }

    private Path writeBlankImage() throws IOException {
        Png.write(directory.resolve("blank.png"), new BufferedImage(90, 90, BufferedImage.TYPE_3BYTE_BGR));
        return directory.resolve("blank.png");
    }

    @Test
    void verifiesWithBundledModel() throws IOException {
        MainTest.CommandResult noFaceResult =
                MainTest.runCommand("verify", writePortrait(), writeBlankImage(), "--json");

        assertThat(MainTest.runCommand("verify", writePortrait(), writePortrait())
                        .out())
                .startsWith("Match: ");
        assertThat(noFaceResult.exitStatus()).isZero();
        assertThat(noFaceResult.out()).startsWith("{\"verdict\":\"no_face\",\"first\":");
        assertThat(MainTest.runCommand("verify", writePortrait(), writePortrait(), "--false-accept-rate", 0)
                        .exitStatus())
                .isEqualTo(2);
    }

    @Test
    void trainedVerifierLoadsInVerifyCommand() throws IOException {
        List<LabelledPhoto> photos = FaceDataset.folders(TestData.resolvePath("orl"))
                .filter(photo -> photo.file().getFileName().toString().matches("0?[12]\\..*"))
                .photos();
        Path csv = Files.write(
                directory.resolve("people.csv"),
                Stream.concat(
                                Stream.of("file,person"),
                                photos.stream().map(photo -> photo.file() + "," + photo.label()))
                        .toList());
        Path model = directory.resolve("verifier.mien");

        assertThat(MainTest.runCommand("train-verifier", csv, "--label", "person", "--out", model)
                        .out())
                .startsWith("Saved");
        assertThat(MainTest.runCommand("verify", photos.get(0).file(), writePortrait(), "--model", model)
                        .out())
                .startsWith("No match");
    }

    @Test
    void cluesUsesYearOption() throws IOException {
        assertThat(MainTest.runCommand("clues", writePortrait(), "--year", 1999).out())
                .containsPattern("1 face\\R.*: suggests (fe)?male, \\d+ [\\w ]+ in 1999");
    }

    @Test
    void collectWritesCsvReadableAsDataset() throws IOException {
        Path tags = Files.writeString(
                directory.resolve("tags.csv"),
                "File;Tags;Owner\r\nportrait.jpg;space, EILEEN;a\r\nportrait.jpg;Eileen;a\r\n" + writePortrait()
                        + ";;b\r\n" + writeBlankImage() + ";Ann;c\r\n");
        Path out = directory.resolve("labels.csv");

        assertThat(MainTest.runCommand("collect", tags, "--out", out, "--names", "Eileen, Ann")
                        .out())
                .contains("1 of 4 photos", "1 no name", "1 no face", "1 same owner");
        assertThat(FaceDataset.csv(out, "label").photos())
                .extracting(photo -> photo.file() + " " + photo.label())
                .containsExactly(writePortrait() + " Eileen");
        assertThat(MainTest.runCommand("collect", out, "--out", tags).err())
                .contains("labels.csv has no column \"tags\"");
    }
}
