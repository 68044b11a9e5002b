package dev.mien.core.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.bytedeco.javacpp.Loader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NativeLibraryLoaderTest {
    private static final String NOT_FOUND_MESSAGE = "no jniopencv_core in java.library.path";

    @Test
    void rejectsMuslLibc(@TempDir Path directory) throws IOException {
        Path maps = Files.writeString(
                directory.resolve("maps"), "7f00-7f14 r--p 00000000 00:2a 9 /lib/ld-musl-x86_64.so.1\n");

        assertThatThrownBy(() -> NativeLibraryLoader.checkGlibc("OpenCV", maps))
                .isInstanceOf(UnsatisfiedLinkError.class)
                .hasMessageContainingAll("OpenCV", "musl", "Alpine");
    }

    @Test
    void linkErrorNamesMissingDependency() {
        assertThatThrownBy(() ->
                        NativeLibraryLoader.loadLibrary("OpenCV", () -> System.loadLibrary("mien-no-such-library")))
                .isInstanceOf(UnsatisfiedLinkError.class)
                .hasMessageContaining("<artifactId>mien-natives-" + Loader.getPlatform() + "</artifactId>")
                .hasMessageNotContaining("$");
    }

    @Test
    void repeatedLoadReportsOriginalCause() {
        for (int attempt = 0; attempt < 2; attempt++) {
            assertThatThrownBy(() -> NativeLibraryLoader.loadLibrary("OpenCV", UnlinkableLibrary::initialize))
                    .isInstanceOf(UnsatisfiedLinkError.class)
                    .hasMessageContaining("No space left on device")
                    .hasMessageNotContaining("mien-natives");
        }
    }

    @Test
    void unsupportedPlatformIsOfferedNoArtifact() {
        assertThat(LinkErrors.create("OpenCV", "linux-ppc64le", new UnsatisfiedLinkError(NOT_FOUND_MESSAGE)))
                .hasMessageContainingAll("linux-ppc64le", "linux-x86_64")
                .hasMessageNotContaining("mien-natives");
    }

    @Test
    void supportedPlatformsEqualNativesModules() throws IOException {
        try (Stream<Path> modules = Files.list(Path.of("../natives"))) {
            assertThat(modules.filter(module -> Files.exists(module.resolve("pom.xml")))
                            .map(module -> module.getFileName().toString()))
                    .containsExactlyInAnyOrderElementsOf(LinkErrors.SUPPORTED_PLATFORMS);
        }
    }

    @Test
    void macErrorsNameSystemRequirements() {
        UnsatisfiedLinkError linkFailure = new UnsatisfiedLinkError("dlopen failed");

        assertThat(LinkErrors.create("OpenCV", "macosx-x86_64", linkFailure))
                .hasMessageContainingAll("dlopen failed", "macOS 15", "brew install libavif")
                .hasMessageNotContainingAny("mien-natives", "glibc");
        assertThat(LinkErrors.create("OpenCV", "macosx-arm64", new UnsatisfiedLinkError(NOT_FOUND_MESSAGE)))
                .hasMessageContainingAll("mien-natives-macosx-arm64", "macOS 15")
                .hasMessageNotContaining("libavif");
    }

    /** Fails in its static initializer, as JavaCPP's classes do. */
    private static final class UnlinkableLibrary {
        static {
            extractLibrary();
        }

        static void initialize() {}

        private static void extractLibrary() {
            UnsatisfiedLinkError error = new UnsatisfiedLinkError(NOT_FOUND_MESSAGE);
            error.initCause(new IOException("No space left on device"));
            throw error;
        }
    }
}
