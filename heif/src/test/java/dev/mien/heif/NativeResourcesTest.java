package dev.mien.heif;

import static dev.mien.heif.Fixtures.readFile;
import static dev.mien.heif.Fixtures.readPhoto;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mien.features.photo.Photo;
import dev.mien.features.photo.PhotoException;
import dev.mien.testing.ChildJvm;
import dev.mien.testing.Portrait;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.bytedeco.ffmpeg.global.avcodec;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.Pointer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Checks how FFmpeg is loaded, and its use of threads, memory and standard error. */
class NativeResourcesTest {
    private static final List<String> NAMES = List.of("grid.heic", "alpha-grid.avif", "10-bit.heic", "ycgco.avif");

    @Test
    void concurrentDecodingEqualsSequentialDecoding() throws IOException, InterruptedException, ExecutionException {
        List<Callable<byte[]>> tasks = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            String name = NAMES.get(i % NAMES.size());
            tasks.add(() -> readPhoto(name).image().pixels());
        }
        ExecutorService executor = Executors.newFixedThreadPool(8);
        List<Future<byte[]>> results = executor.invokeAll(tasks);
        executor.shutdown();

        for (int i = 0; i < results.size(); i++) {
            assertThat(results.get(i).get())
                    .isEqualTo(readPhoto(NAMES.get(i % NAMES.size())).image().pixels());
        }
    }

    @Test
    void ffmpegIsTheLgplBuild() {
        FfmpegLoader.load();

        assertThat(avcodec.avcodec_license().getString()).startsWith("LGPL");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void onlyTheCodecsAreLoadedLazilyAndNothingIsPrinted() throws IOException, InterruptedException {
        assertThat(runProcess(ChildJvm.of(List.of(), LoadingProgram.class)).lines())
                .containsExactly("After JPEG: []", "DAMAGED", "After HEIC: [libavcodec, libavutil]");
    }

    @Test
    void missingNativesFailThePhotoAndNameTheDependency() throws IOException, InterruptedException {
        ProcessBuilder builder = ChildJvm.of(List.of(), MissingNativesProgram.class);
        String classPath = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !entry.matches(".*ffmpeg-[^/\\\\]*" + Loader.getPlatform() + "\\.jar"))
                .collect(Collectors.joining(File.pathSeparator));
        builder.command().set(builder.command().indexOf("-cp") + 1, classPath);

        assertThat(runProcess(builder).lines())
                .hasSize(2)
                .allMatch(line -> line.matches("\\S+ is in an unsupported format: .* org.bytedeco:ffmpeg:[\\d.-]+:"
                        + Loader.getPlatform() + ".*"));
    }

    @Test
    void unknownPlatformIsRecommendedNoArtifact() {
        assertThat(FfmpegLoader.formatFailure("linux-riscv64")).doesNotContain("org.bytedeco");
    }

    /** Leaking one frame per photo would add over 50 MB. */
    @Test
    @Tag("slow")
    void residentMemoryIsConstant() throws IOException, InterruptedException {
        List<String> options = List.of("-Xms64m", "-Xmx64m", "-XX:+AlwaysPreTouch", "-XX:TieredStopAtLevel=1");

        assertThat(Long.parseLong(
                        runProcess(ChildJvm.of(options, SoakProgram.class)).strip()))
                .as("growth in KB")
                .isLessThan(10_000);
    }

    /** Returns the standard output and standard error of a successful run. */
    private static String runProcess(ProcessBuilder builder) throws IOException, InterruptedException {
        builder.command().add(1, "--enable-native-access=ALL-UNNAMED");
        Process process = builder.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    /** Reads a file whose data FFmpeg rejects, and returns the reason. */
    private static PhotoException.Reason readCorruptFile() {
        byte[] file = readFile("ycgco.avif");
        Arrays.fill(file, file.length - 1000, file.length, (byte) 0);
        try {
            throw new AssertionError("Decoded " + Photo.read(file, "corrupt.avif"));
        } catch (PhotoException e) {
            return e.reason();
        }
    }

    static final class LoadingProgram {
        public static void main(String[] arguments) throws IOException {
            Photo.read(Portrait.readJpeg(), "portrait.jpg");
            System.out.println("After JPEG: " + listMappedLibraries());
            readPhoto("grid.heic");
            System.out.println(readCorruptFile());
            System.out.println("After HEIC: " + listMappedLibraries());
        }

        private static List<String> listMappedLibraries() throws IOException {
            return Pattern.compile("/(lib(av\\w+|pulse|xcb|X11))\\.so")
                    .matcher(Files.readString(Path.of("/proc/self/maps")))
                    .results()
                    .map(match -> match.group(1))
                    .distinct()
                    .sorted()
                    .toList();
        }
    }

    static final class MissingNativesProgram {
        public static void main(String[] arguments) {
            for (String name : NAMES.subList(0, 2)) {
                try {
                    readPhoto(name);
                } catch (PhotoException e) {
                    System.out.println(e.getMessage());
                }
            }
        }
    }

    static final class SoakProgram {
        public static void main(String[] arguments) throws IOException {
            decodeRepeatedly(100);
            long initialBytes = Pointer.physicalBytes();
            decodeRepeatedly(500);
            System.out.println((Pointer.physicalBytes() - initialBytes) >> 10);
        }

        private static void decodeRepeatedly(int roundCount) throws IOException {
            for (int i = 0; i < roundCount; i++) {
                for (String name : NAMES) {
                    readPhoto(name);
                }
                readCorruptFile();
            }
        }
    }
}
