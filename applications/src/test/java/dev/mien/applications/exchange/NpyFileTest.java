package dev.mien.applications.exchange;

import static dev.mien.applications.exchange.NpyFixtures.ROWS;
import static dev.mien.applications.exchange.NpyFixtures.SPACE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Sample;
import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NpyFileTest {
    @TempDir
    private Path directory;

    @Test
    void writesSameBytesAsNumPy() throws IOException {
        Path file = directory.resolve("out.npy");
        NpyFile.write(
                file,
                LabelledFeatures.of(
                        ROWS.stream().map(row -> new Sample(row, "a", "b")).toList()));
        assertThat(file).hasSameBinaryContentAs(NpyFixtures.getPath("f4"));
    }

    @Test
    void failedWritePreservesExistingFile() throws IOException {
        Path file = Files.writeString(directory.resolve("out.npy"), "old");
        assertThatThrownBy(() -> NpyFile.write(file, SPACE, 3, ROWS.iterator()))
                .hasMessageContaining("rowCount = 3 vectors; got 2");
        assertThatThrownBy(() -> NpyFile.write(file, SPACE, 1, ROWS.iterator())).hasMessageContaining("got more");
        FeatureVector otherSpaceVector = FeatureVector.of(FeatureSpace.of("other", 1, 3), 1, 2, 3);
        assertThatThrownBy(() -> NpyFile.write(file, List.of(ROWS.get(0), otherSpaceVector)))
                .hasMessageContaining("another pipeline");
        assertThatThrownBy(() -> NpyFile.write(file, List.of())).hasMessageContaining("no feature vectors");
        assertThat(file).hasContent("old");
        assertThat(directory.toFile().list()).containsExactly("out.npy");
    }

    @Test
    void emptyArrayRoundTrips() throws IOException {
        Path file = directory.resolve("out.npy");
        NpyFile.write(file, SPACE, 0, List.<FeatureVector>of().iterator());
        assertThat(NpyFile.read(file, SPACE)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"f4", "f2_big", "f8_big", "i1", "i2_big", "i4", "i8", "fortran", "version2", "version3"})
    void readsNumPyFixtures(String name) throws IOException {
        assertThat(NpyFile.space(NpyFixtures.getPath(name), "three")).isEqualTo(SPACE);
        assertThat(NpyFile.read(NpyFixtures.getPath(name), SPACE)).isEqualTo(ROWS);
    }

    @Test
    void readsBoundaryValuesOfEachType() throws IOException {
        assertThat(readFirstRow("u1")).containsExactly(1, 255);
        assertThat(readFirstRow("u2")).containsExactly(1, 65535);
        assertThat(readFirstRow("u4")).containsExactly(1, 0x1p32f);
        assertThat(readFirstRow("u8")).containsExactly(1, 0x1p64f);
        assertThat(readFirstRow("halves")).containsExactly(0x1p-24f, 0x1p-14f, 1365f / 4096, -65504);
        assertThat(readFirstRow("booleans")).containsExactly(1);
    }

    @Test
    void readsArrayFromZipFileSystem() throws IOException {
        try (FileSystem archive = FileSystems.newFileSystem(NpyFixtures.getPath("archive.npz"))) {
            assertThat(NpyFile.read(archive.getPath("features.npy"), SPACE)).isEqualTo(ROWS);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void readsRowsAcrossBlockBoundaries(boolean fortran) throws IOException {
        int rowCount = 1500;
        int columnCount = 1000;
        ByteBuffer data = ByteBuffer.allocate(rowCount * columnCount * Double.BYTES);
        for (int i = 0; i < rowCount * columnCount; i++) {
            data.putDouble(fortran ? i % rowCount * columnCount + i / rowCount : i);
        }
        Path file = writeWithHeader(
                "{'descr': '>f8', 'fortran_order': " + (fortran ? "True" : "False") + ", 'shape': (1500, 1000)}", 0);
        Files.write(file, data.array(), StandardOpenOption.APPEND);
        int[] nextExpected = {0};
        int count = NpyFile.forEachRow(file, NpyFile.space(file, "counting"), vector -> {
            float[] values = vector.toArray();
            assertThat(IntStream.range(0, columnCount).allMatch(i -> values[i] == nextExpected[0]++))
                    .isTrue();
        });
        assertThat(count).isEqualTo(rowCount);
        assertThat(nextExpected[0]).isEqualTo(rowCount * columnCount);
    }

    @Test
    void joinsRowsWithLabelsAndPeople() throws IOException {
        Path file = NpyFixtures.getPath("f4");
        assertThat(NpyFile.read(file, SPACE, List.of("a", "b"), List.of("Ann", "Bo"))
                        .samples())
                .containsExactly(new Sample(ROWS.get(0), "a", "Ann"), new Sample(ROWS.get(1), "b", "Bo"));
        assertThat(NpyFile.read(file, SPACE, List.of("a", "a")).peoplePerLabel())
                .containsEntry("a", 2);
        assertThatThrownBy(() -> NpyFile.read(file, SPACE, List.of("a", "b", "c")))
                .hasMessageContainingAll("f4.npy", "(2, 3)", "3 labels");
        assertThatThrownBy(() -> NpyFile.read(file, SPACE, List.of("a", "b"), List.of("Ann")))
                .hasMessageContaining("people.size() is 1; expected labels.size() = 2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    nan         | has NaN at [1, 2]
                    huge        | has 1.0E300 at [0, 1]
                    complex     | dtype '<c8'
                    objects     | pickled Python objects
                    records     | named fields
                    names       | contains strings
                    classes     | shape (2,); expected two axes
                    u1          | expected rows in the feature space three
                    archive.npz | is a .npz
                    fixtures.py | is not a .npy file
                    """)
    void rejectsNonFeatureFileWithCause(String name, String cause) {
        assertRejected(NpyFixtures.getPath(name), cause);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"shape\":(2,3,),\"fortran_order\":False,\"descr\":\"<f4\"}",
                "{'descr': '<f4', 'fortran_order': False, 'shape': (2L, 3L), }"
            })
    void readsHeaderSyntaxVariants(String header) throws IOException {
        assertThat(NpyFile.read(writeWithHeader(header, 24), SPACE)).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    (2000000000, 3)                | 24 | is truncated
                    (4294967296, 4294967296)       | 0  | requires 73786976294838206464 bytes
                    (99999999999999999999, 3)      | 24 | malformed header
                    (-2, -3)                       | 24 | malformed header
                    (2 3)                          | 24 | malformed header
                    (2, 3), 'shape': (3, 2)        | 24 | malformed header
                    (2, 3), 'more': True           | 24 | malformed header
                    print(6)                       | 24 | malformed header
                    (2, 3)                         | 25 | several arrays
                    (2000000000, 0)                | 0  | expected 1 to
                    (0, 2000000000)                | 0  | expected 1 to
                    (3, 2)                         | 24 | save array.T
                    (2, 1, 3)                      | 24 | array.reshape(len(array), -1)
                    ()                             | 4  | two axes
                    """)
    void rejectsInvalidShape(String shape, int dataBytes, String cause) throws IOException {
        assertRejected(
                writeWithHeader("{'descr': '<f4', 'fortran_order': False, 'shape': " + shape + "}", dataBytes), cause);
    }

    @Test
    void distinguishesOtherFailureCauses() throws IOException {
        assertRejected(directory.resolve("missing.npy"), "does not exist");
        assertRejected(directory, "is a directory");
        assertRejected(writeBytes(""), "is empty");
        assertRejected(writeBytes("\200\4\225"), "pickle");
        assertRejected(writeBytes("\223NUMPY\4\0"), "version 4.0");
        assertRejected(writeBytes("\223NUMPY\2\0\377\377\377\377"), "header of 4294967295 bytes");
        assertRejected(writeWithHeader("{\33[2J}", 0), "{?[2J}");
        assertRejected(
                writeWithHeader("{'descr': '<f4', 'fortran_order': False, 'shape': (" + "1,".repeat(4000) + ")}", 4),
                "malformed header");
    }

    @Test
    void reportsEveryTruncation() throws IOException {
        byte[] original = Files.readAllBytes(NpyFixtures.getPath("version2"));
        for (int length = 1; length < original.length; length++) {
            assertRejected(
                    Files.write(directory.resolve("truncated.npy"), Arrays.copyOf(original, length)), "is truncated");
        }
    }

    @Test
    void mutatedFileIsReadOrRejectedWithFileName() throws IOException {
        byte[] original = Files.readAllBytes(NpyFixtures.getPath("fortran"));
        byte[] headerAlphabet = "0123456789(),:'{}<>|fiuUSOb \0\377".getBytes(ISO_8859_1);
        Random random = new Random(1);
        for (int iteration = 0; iteration < 1000; iteration++) {
            byte[] mutated = original.clone();
            random.ints(1 + iteration % 2, 6, 72)
                    .forEach(offset -> mutated[offset] = headerAlphabet[random.nextInt(headerAlphabet.length)]);
            Path file = Files.write(directory.resolve("mutated.npy"), mutated);
            try {
                assertThat(NpyFile.read(file, SPACE)).hasSize(2);
            } catch (NpyException e) {
                assertThat(e).hasMessageStartingWith(file.toString());
            }
        }
    }

    private static float[] readFirstRow(String name) throws IOException {
        Path file = NpyFixtures.getPath(name);
        return NpyFile.read(file, NpyFile.space(file, name)).get(0).toArray();
    }

    private Path writeWithHeader(String header, int dataBytes) throws IOException {
        return writeBytes("\223NUMPY\1\0" + (char) (header.length() % 256) + (char) (header.length() / 256) + header
                + "\0".repeat(dataBytes));
    }

    private Path writeBytes(String bytes) throws IOException {
        return Files.writeString(directory.resolve("input.npy"), bytes, ISO_8859_1);
    }

    private static void assertRejected(Path file, String cause) {
        assertThatThrownBy(() -> NpyFile.read(file, SPACE))
                .isInstanceOf(NpyException.class)
                .hasMessageStartingWith(file.toString())
                .hasMessageContaining(cause);
    }
}
