package dev.mien.core.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mien.testing.ChildJvm;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Tests saves that are interrupted in a child process, and saves to non-ASCII paths and other file systems. */
@Timeout(120)
class AtomicSaveTest {
    private static final Codecs CODECS = Codecs.of(
            Codec.of("test:bytes", byte[].class, (bytes, out) -> out.bytes("bytes", bytes), in -> in.bytes("bytes")));
    private static final byte[] ORIGINAL_MODEL = {1, 2, 3};
    private static final int LARGE_MODEL_BYTES = 16 << 20;

    @TempDir
    Path directory;

    @TempDir
    Path logDirectory;

    @Test
    void killDuringSavePreservesExistingFile() throws Exception {
        Path file = directory.resolve("model.mien");
        ModelFile.save(new byte[LARGE_MODEL_BYTES], CODECS, file);
        Process saver = startSaver(List.of(), file, Integer.MAX_VALUE);
        try {
            while (Arrays.stream(directory.toFile().listFiles())
                    .mapToLong(File::length)
                    .noneMatch(size -> size > 0 && size < LARGE_MODEL_BYTES)) {
                assertThat(saver.isAlive()).isTrue();
                Thread.sleep(1);
            }
        } finally {
            saver.destroyForcibly().waitFor();
        }

        assertThat(ModelFile.load(byte[].class, CODECS, file)).hasSize(LARGE_MODEL_BYTES);
        ModelFile.save(ORIGINAL_MODEL, CODECS, file);
        assertThat(ModelFile.load(byte[].class, CODECS, file)).isEqualTo(ORIGINAL_MODEL);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void fileSizeLimitFailsSaveAndPreservesExistingFile() throws Exception {
        Path file = directory.resolve("model.mien");
        ModelFile.save(ORIGINAL_MODEL, CODECS, file);

        Process saver = startSaver(List.of("sh", "-c", "ulimit -f 2048 && exec \"$@\"", "sh"), file, 1);

        assertThat(saver.waitFor()).isOne();
        assertThat(logDirectory.resolve("log")).content().contains("model.mien could not be written", "File too large");
        assertThat(ModelFile.load(byte[].class, CODECS, file)).isEqualTo(ORIGINAL_MODEL);
        assertThat(directory.toFile().list()).containsExactly("model.mien");
    }

    @Test
    void nonAsciiPathRoundTripsWithoutLocale() throws Exception {
        Path file = Path.of(URI.create(directory.toUri() + "Zo%C3%AB/%E6%9D%B1%E4%BA%AC.mien"));
        ModelFile.save(ORIGINAL_MODEL, CODECS, file);

        assertThat(startSaver(List.of(), file, 1).waitFor()).isZero();
        assertThat(ModelFile.load(byte[].class, CODECS, file)).hasSize(LARGE_MODEL_BYTES);
    }

    @Test
    void replacesFileOnZipFileSystem() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(directory.resolve("models.zip"), Map.of("create", true))) {
            Path file = zip.getPath("model.mien");

            ModelFile.save(new byte[1], CODECS, file);
            ModelFile.save(ORIGINAL_MODEL, CODECS, file);

            assertThat(ModelFile.load(byte[].class, CODECS, file)).isEqualTo(ORIGINAL_MODEL);
        }
    }

    private Process startSaver(List<String> launcher, Path file, int saveCount) throws IOException {
        ProcessBuilder builder = ChildJvm.of(
                        List.of(), Saver.class, file.toUri().toString(), Integer.toString(saveCount))
                .redirectErrorStream(true)
                .redirectOutput(logDirectory.resolve("log").toFile());
        builder.command().addAll(0, launcher);
        builder.environment().keySet().removeIf(name -> name.startsWith("LANG") || name.startsWith("LC_"));
        return builder.start();
    }

    /** Loads {@code arguments[0]} and overwrites it with a large model {@code arguments[1]} times. */
    static final class Saver {
        public static void main(String[] arguments) throws IOException {
            Path file = Path.of(URI.create(arguments[0]));
            byte[] model = Arrays.copyOf(ModelFile.load(byte[].class, CODECS, file), LARGE_MODEL_BYTES);
            for (int remaining = Integer.parseInt(arguments[1]); remaining > 0; remaining--) {
                ModelFile.save(model, CODECS, file);
            }
        }
    }
}
