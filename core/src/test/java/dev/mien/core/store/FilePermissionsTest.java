package dev.mien.core.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mien.core.internal.store.AtomicFile;
import dev.mien.core.internal.store.FileCache;
import dev.mien.core.internal.store.Fingerprint;
import dev.mien.core.math.SparseVector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class FilePermissionsTest {
    private record Gallery(List<SparseVector> faces) {}

    private static final Codecs CODECS = Codecs.of(
            SparseVector.CODEC,
            Codec.of(
                    "test:gallery",
                    Gallery.class,
                    (gallery, out) -> out.parts("faces", gallery.faces()),
                    in -> new Gallery(in.parts("faces", SparseVector.class))));
    private static final String KEY = Fingerprint.of("key");

    @TempDir
    Path directory;

    @Test
    void cacheEntryAndCreatedDirectoriesAreOwnerOnly() throws IOException {
        setMode(directory, "rwxr-xr-x");

        Path entry = accessCacheEntry();

        assertThat(getMode(entry)).isEqualTo("rw-------");
        assertThat(getMode(directory.resolve("cache").resolve(KEY.substring(0, 2))))
                .isEqualTo("rwx------");
        assertThat(getMode(directory.resolve("cache"))).isEqualTo("rwx------");
        assertThat(getMode(directory)).isEqualTo("rwxr-xr-x");
    }

    @Test
    void cacheHitRestrictsWorldReadableEntry() throws IOException {
        setMode(accessCacheEntry(), "rw-r--r--");

        assertThat(getMode(accessCacheEntry())).isEqualTo("rw-------");
    }

    @Test
    void modelWithNestedFacesReplacesWorldReadableFileAsOwnerOnly() throws IOException {
        Path file = setMode(Files.createFile(directory.resolve("gallery.mien")), "rw-r--r--");

        ModelFile.save(new Gallery(List.of(SparseVector.of(1))), CODECS, file);

        assertThat(getMode(file)).isEqualTo("rw-------");
    }

    @Test
    void modelWithoutFacesHasDefaultMode() throws IOException {
        Path file = directory.resolve("empty.mien");

        ModelFile.save(new Gallery(List.of()), CODECS, file);

        assertThat(getMode(file)).isEqualTo(getMode(Files.createFile(directory.resolve("reference"))));
    }

    @Test
    void replacedFileKeepsItsMode() throws IOException {
        Path file = setMode(Files.createFile(directory.resolve("report.html")), "rw-rw----");

        AtomicFile.write(file, out -> out.write(1));

        assertThat(getMode(file)).isEqualTo("rw-rw----");
    }

    @Test
    void temporaryFileIsOwnerOnlyWhileItIsWritten() throws IOException {
        AtomicFile.writePrivate(directory.resolve("faces.npy"), out -> {
            Path temporaryFile = directory.toFile().listFiles()[0].toPath();
            assertThat(getMode(temporaryFile)).isEqualTo("rw-------");
        });
    }

    private Path accessCacheEntry() throws IOException {
        Path cacheDirectory = directory.resolve("cache");
        new FileCache<>(SparseVector.class, CODECS, cacheDirectory).getOrCompute(KEY, () -> SparseVector.of(1));
        return cacheDirectory.resolve(KEY.substring(0, 2)).resolve(KEY + ".mien");
    }

    private static String getMode(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }

    private static Path setMode(Path path, String mode) throws IOException {
        return Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(mode));
    }
}
