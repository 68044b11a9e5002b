package dev.mien.features.photo;

import static org.assertj.core.api.Assertions.assertThat;

import com.drew.imaging.png.PngMetadataReader;
import com.drew.imaging.png.PngProcessingException;
import dev.mien.core.image.Image;
import dev.mien.features.TestImages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class PngTest {
    private static final Image IMAGE =
            Image.rgb(4, 3, TestImages.createNoise(12, 3, 1).pixels());

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void fileIsAccessibleOnlyToOwner(@TempDir Path directory) throws IOException {
        Png.write(directory.resolve("a.png"), Png.toBufferedImage(IMAGE));
        Png.write(directory.resolve("b.png"), Png.toBufferedImage(IMAGE), "Mien");

        assertThat(Files.getPosixFilePermissions(directory.resolve("a.png")))
                .isEqualTo(Files.getPosixFilePermissions(directory.resolve("b.png")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void softwareIsStoredInTextChunk(@TempDir Path directory) throws IOException, PngProcessingException {
        Path file = directory.resolve("a.png");

        Png.write(file, Png.toBufferedImage(IMAGE), "Mien");

        assertThat(StreamSupport.stream(
                                PngMetadataReader.readMetadata(file.toFile())
                                        .getDirectories()
                                        .spliterator(),
                                false)
                        .flatMap(tags -> tags.getTags().stream()))
                .anyMatch(tag -> "Software: Mien".equals(tag.getDescription()));
        assertThat(TestImages.decode(Files.readAllBytes(file))).isEqualTo(IMAGE);
    }
}
