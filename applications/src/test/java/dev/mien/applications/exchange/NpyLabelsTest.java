package dev.mien.applications.exchange;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NpyLabelsTest {
    private static final List<String> NAMES = List.of("José", Character.toString(0x20bb7) + "田", "");

    @Test
    void writesSameBytesAsNumPy(@TempDir Path directory) throws IOException {
        NpyLabels.write(directory.resolve("out.npy"), NAMES);
        assertThat(directory.resolve("out.npy")).hasSameBinaryContentAs(NpyFixtures.getPath("names"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"names", "names_big", "names_bytes"})
    void stripsStringPadding(String name) throws IOException {
        assertThat(NpyLabels.read(NpyFixtures.getPath(name))).isEqualTo(NAMES);
    }

    @Test
    void formatsNumbersAsPythonDoes() throws IOException {
        assertThat(NpyLabels.read(NpyFixtures.getPath("classes"))).containsExactly("7", "-1");
        assertThat(NpyLabels.read(NpyFixtures.getPath("booleans"))).containsExactly("True", "False");
    }

    @Test
    void rejectsNonLabelArrays(@TempDir Path directory) throws IOException {
        assertThatThrownBy(() -> NpyLabels.read(NpyFixtures.getPath("i4")))
                .hasMessageContainingAll("i4.npy", "one axis");
        assertThatThrownBy(() -> NpyLabels.read(NpyFixtures.getPath("objects"))).hasMessageContaining("astype(str)");
        byte[] bytes = Files.readAllBytes(NpyFixtures.getPath("names_bytes"));
        bytes[bytes.length - 1] = (byte) 0xe9;
        Path latin1File = Files.write(directory.resolve("latin.npy"), bytes);
        assertThatThrownBy(() -> NpyLabels.read(latin1File)).hasMessageContainingAll("latin.npy", "[2]", "UTF-8");
    }
}
