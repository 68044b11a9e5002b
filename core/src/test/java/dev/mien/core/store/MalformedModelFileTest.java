package dev.mien.core.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mien.core.store.ModelFileException.Reason;
import dev.mien.testing.StoredNode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Tests files that have valid checksums but violate format 1. */
class MalformedModelFileTest {
    private static final Codecs CODECS = Codecs.of(
            Codec.of(
                    "box",
                    Optional.class,
                    (box, out) ->
                            out.parts("values", ((Optional<?>) box).stream().toList()),
                    in -> in.parts("values", Object.class).stream().findFirst()),
            Codec.of(
                    "first", Integer.class, (number, out) -> out.ints("a", new int[] {number}), in -> in.ints("a")[0]));

    @Test
    void versionZeroIsCorrupt() {
        assertCorrupt(
                StoredNode.wrapContents(
                        0, StoredNode.of("first", Map.of("a", new int[1])).toContentBytes()),
                "version is 0");
    }

    @Test
    void duplicateFieldNameIsCorrupt() {
        String contents = new String(
                StoredNode.of("first", Map.of("a", new int[1], "b", new int[1])).toContentBytes(),
                StandardCharsets.ISO_8859_1);

        assertCorrupt(
                StoredNode.wrapContents(1, contents.replace('b', 'a').getBytes(StandardCharsets.ISO_8859_1)), "twice");
    }

    @Test
    void runtimeExceptionInCodecIsReportedAsCorrupt() {
        assertCorrupt(StoredNode.of("first", Map.of("a", new int[0])).toFileBytes(), "out of bounds");
    }

    @Test
    void saveAndLoadEnforceSameDepthLimit() throws IOException {
        Optional<?> atLimit = Optional.empty();
        for (int depth = 1; depth < 32; depth++) {
            atLimit = Optional.of(atLimit);
        }
        Optional<?> overLimit = Optional.of(atLimit);
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        assertThatThrownBy(() -> ModelFile.save(overLimit, CODECS, out)).hasMessageContaining("limit of 64");
        ModelFile.save(atLimit, CODECS, out);

        assertThat(loadModel(out.toByteArray())).isEqualTo(atLimit);
        assertCorrupt(
                StoredNode.of("box", Map.of("values", List.of(StoredNode.read(out.toByteArray()))))
                        .toFileBytes(),
                "limit of 64");
    }

    private static Object loadModel(byte[] file) throws ModelFileException {
        return ModelFile.load(Object.class, CODECS, new ByteArrayInputStream(file), "m.mien");
    }

    private static void assertCorrupt(byte[] file, String expectedMessage) {
        assertThatThrownBy(() -> loadModel(file))
                .hasMessageContainingAll("m.mien is corrupt", expectedMessage)
                .isInstanceOfSatisfying(
                        ModelFileException.class, e -> assertThat(e.reason()).isEqualTo(Reason.CORRUPT));
    }
}
