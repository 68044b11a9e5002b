package dev.mien.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mien.core.math.SparseVector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.apache.spark.ml.util.MLWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class StagePersistenceTest {
    @Test
    @DisabledOnOs(OS.WINDOWS)
    void partThatHoldsFacesIsOwnerOnly(@TempDir Path directory) throws IOException {
        MLWriter paramsWriter = new MLWriter() {
            @Override
            public void saveImpl(String path) {}
        };

        StagePersistence.createWriter(paramsWriter, Map.of("features", SparseVector.of(1)))
                .session(LocalSpark.SESSION)
                .save(directory.resolve("stage").toString());

        assertThat(Files.getPosixFilePermissions(directory.resolve("stage/features.mien")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }
}
