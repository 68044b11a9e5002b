package dev.mien.examples.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mien.testing.ManualPage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles docs/spark.md, which requires Spark on the class path. */
class ManualPageTest {
    @Test
    void everyJavaBlockCompilesWithTheImportsOfThePage(@TempDir Path outputDirectory) throws IOException {
        ManualPage page = new ManualPage(
                Path.of("../../docs/spark.md"), Path.of("src/test/resources/dev/mien/examples/spark/fixtures.txt"));

        assertThat(ManualPage.compile(List.of(page), outputDirectory)).isEmpty();
        assertThat(outputDirectory.resolve("Page_spark_md.class")).isNotEmptyFile();
    }
}
