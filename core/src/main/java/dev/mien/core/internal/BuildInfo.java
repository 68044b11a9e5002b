package dev.mien.core.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** Reads the resources into which the build substitutes Mien's Maven coordinates. */
public final class BuildInfo {
    private BuildInfo() {}

    /** Returns the library version. */
    public static String version() {
        return readResource("version.txt");
    }

    /** Formats the error message for a missing native library, including the dependency that provides it. */
    public static String formatMissingNativesMessage(String library, String platform) {
        return readResource("missing.txt").formatted(library, platform);
    }

    private static String readResource(String name) {
        try (InputStream in = BuildInfo.class.getResourceAsStream(name)) {
            return new String(Objects.requireNonNull(in).readAllBytes(), StandardCharsets.UTF_8).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
