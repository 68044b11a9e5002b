package dev.mien.core.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mien.testing.ChildJvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Streams 250 MB of rows through PCA and LDA in a JVM with 64 MB each of heap and direct memory. */
@Tag("slow")
class StreamedRowsTest {
    private static final int ROW_COUNT = 100_000;
    private static final int DIMENSION = 625;

    @Test
    void streamsDatasetLargerThanHeap(@TempDir Path directory) throws Exception {
        Path output = directory.resolve("output");
        Path errors = directory.resolve("errors");
        Process process = ChildJvm.of(List.of("-Xmx64m"), StreamingWorkload.class)
                .redirectOutput(output.toFile())
                .redirectError(errors.toFile())
                .start();
        try {
            assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
        } finally {
            process.destroyForcibly();
        }

        assertThat(process.exitValue()).as(Files.readString(errors)).isZero();
        List<String> lines = Files.readAllLines(output);
        assertThat(lines.get(0)).isEqualTo(Integer.toString(ROW_COUNT));
        // Class means of 0 and 1 have variance 1/4, and uniform noise has variance 1/12.
        assertThat(Double.parseDouble(lines.get(1))).isCloseTo(3, within(0.05));
    }

    /** Prints the LDA row count and the first separation. */
    static final class StreamingWorkload {
        public static void main(String[] arguments) {
            Pca pca = Pca.fit(
                    () -> IntStream.range(0, ROW_COUNT)
                            .mapToObj(StreamingWorkload::generateRow)
                            .iterator(),
                    32);
            Lda lda = Lda.fit(
                    () -> IntStream.range(0, ROW_COUNT)
                            .mapToObj(n -> new Lda.Row(pca.project(generateRow(n)), n % 2))
                            .iterator(),
                    2);
            System.out.println(lda.count(0) + lda.count(1));
            System.out.println(lda.separations()[0]);
        }

        private static float[] generateRow(int n) {
            SplittableRandom random = new SplittableRandom(n);
            float[] row = new float[DIMENSION];
            for (int i = 0; i < DIMENSION; i++) {
                row[i] = random.nextFloat();
            }
            row[0] += n % 2;
            return row;
        }
    }
}
