package dev.mien.features;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mien.core.image.Image;
import dev.mien.core.internal.math.Lapack;
import dev.mien.features.photo.Photo;
import dev.mien.features.sift.DenseSift;
import dev.mien.features.sift.SiftGrid;
import dev.mien.testing.ChildJvm;
import dev.mien.testing.Portrait;
import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** An interrupt or a lack of memory must not affect later calls. Each test needs a new JVM. */
@Timeout(120)
class TransientFailureTest {
    @TempDir
    Path directory;

    @Test
    void interruptsDuringFirstNativeLoadLeaveLibrariesUsable() throws Exception {
        Path output = runJvm(InterruptedLoad.class, "-Dorg.bytedeco.javacpp.cachedir=" + directory.resolve("cache"));

        assertThat(output).content().contains("interrupted: true", "eigenvalue: 2.0", "healthy: true");
    }

    @Test
    void siftGridRecoversFromOutOfMemoryError() throws Exception {
        Path output = runJvm(ExhaustedHeap.class, "-Xmx64m", "-XX:+UseSerialGC");

        assertThat(output).content().contains("first load: OutOfMemoryError", "equals new grid: true");
    }

    private Path runJvm(Class<?> mainClass, String... jvmOptions) throws IOException, InterruptedException {
        Path output = directory.resolve("output");
        Process process = ChildJvm.of(List.of(jvmOptions), mainClass)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            process.waitFor();
        } finally {
            process.destroyForcibly();
        }
        return output;
    }

    static final class InterruptedLoad {
        public static void main(String[] arguments) throws Exception {
            byte[] jpeg = Portrait.readJpeg();
            FutureTask<Boolean> firstUse = new FutureTask<>(() -> {
                Thread.currentThread().interrupt();
                double eigenvalue =
                        Lapack.computeEigenpairs(new float[][] {{2}}).get(0).value();
                System.out.println("eigenvalue: " + eigenvalue);
                Photo.read(jpeg, "portrait.jpg");
                return Thread.currentThread().isInterrupted();
            });
            Thread thread = new Thread(firstUse);
            thread.start();
            while (thread.isAlive()) {
                thread.interrupt();
                thread.join(5);
            }
            System.out.println("interrupted: " + firstUse.get());
            System.out.println("healthy: " + Diagnostics.run().healthy());
        }
    }

    static final class ExhaustedHeap {
        /** A grid for this side takes about 22 MB. */
        private static final int SIDE = 600;

        public static void main(String[] arguments) {
            byte[] pixels = new byte[SIDE * SIDE];
            new Random(1).nextBytes(pixels);
            Image image = Image.gray(SIDE, SIDE, pixels);
            float[] expected = describeLast(new SiftGrid(DenseSift.DEFAULT), image);
            SiftGrid grid = new SiftGrid(DenseSift.DEFAULT);
            loadWithReducedHeap(grid, image);
            System.out.println("equals new grid: " + Arrays.equals(describeLast(grid, image), expected));
        }

        private static void loadWithReducedHeap(SiftGrid grid, Image image) {
            byte[][] allocation = new byte[48][1 << 20];
            try {
                grid.load(image);
            } catch (OutOfMemoryError e) {
                Arrays.fill(allocation, null);
                System.out.println("first load: OutOfMemoryError");
            }
            Reference.reachabilityFence(allocation);
        }

        private static float[] describeLast(SiftGrid grid, Image image) {
            float[] descriptor = new float[DenseSift.LENGTH];
            grid.load(image);
            grid.describe(grid.count() - 1, descriptor, 0);
            return descriptor;
        }
    }
}
