package dev.mien.applications.exchange;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Sample;
import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.testing.RandomArrays;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NpySamplesTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(ints = {64, 2000})
    void nearlyEqualRowsHaveSamePerson(int length) throws IOException {
        Path file = writeRows(length, 30, 2);

        LabelledFeatures data = NpyFile.read(file, NpyFile.space(file, "test"), Collections.nCopies(60, "a"));

        assertThat(data.people()).isEqualTo(30);
        for (int row = 0; row < 60; row += 2) {
            assertThat(data.samples().get(row + 1).person())
                    .isEqualTo(data.samples().get(row).person());
        }
    }

    @Test
    void compactClassIsNotMistakenForCopies() throws IOException {
        Path file = writeRows(64, 3, 20);

        assertThat(NpyFile.read(file, NpyFile.space(file, "test"), Collections.nCopies(60, "a"))
                        .people())
                .isEqualTo(60);
    }

    @Test
    void labelsAndPeopleAreNormalizedAsInCsvFile() throws IOException {
        Path file = writeRows(64, 5, 1);

        LabelledFeatures data = NpyFile.read(
                file,
                NpyFile.space(file, "test"),
                List.of("yes", "Yes ", "nan", "yes", "no"),
                List.of("Ann", "ANN", "Bo", "nan", "nan"));

        assertThat(data.samples()).extracting(Sample::label).containsExactly("yes", "yes", "yes", "no");
        assertThat(data.people()).isEqualTo(3);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void filesAreReadableOnlyByOwner() throws IOException {
        Path labels = directory.resolve("labels.npy");
        NpyLabels.write(labels, List.of("Ann"));

        for (Path file : List.of(labels, writeRows(4, 1, 1))) {
            assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        }
    }

    /** Writes consecutive noisy copies of random vectors, whose large common offset makes all raw cosines high. */
    private Path writeRows(int length, int vectorCount, int copyCount) throws IOException {
        Random random = new Random(1);
        List<FeatureVector> rows = new ArrayList<>();
        for (int vector = 0; vector < vectorCount; vector++) {
            float[] original = RandomArrays.generateGaussian(length, random);
            for (int copy = 0; copy < copyCount; copy++) {
                float[] values = RandomArrays.generateGaussian(length, random);
                for (int i = 0; i < length; i++) {
                    values[i] = 10 + original[i] + 0.1f * values[i];
                }
                rows.add(FeatureVector.of(FeatureSpace.of("test", 1, length), values));
            }
        }
        Path file = directory.resolve("features.npy");
        NpyFile.write(file, rows);
        return file;
    }
}
