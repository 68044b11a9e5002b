package dev.mien.examples.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DescribeAndTrainTest {
    @Test
    void refusesToReplaceFileThatIsNotAModel(@TempDir Path directory) throws IOException {
        Path labels = Files.writeString(directory.resolve("labels.csv"), "file,label");
        String[] arguments = {directory.toString(), directory.resolve("table").toString(), labels.toString()};

        assertThatThrownBy(() -> DescribeAndTrain.main(arguments))
                .hasMessageContaining("labels.csv is not a Mien model file");
        assertThat(labels).hasContent("file,label");
    }
}
