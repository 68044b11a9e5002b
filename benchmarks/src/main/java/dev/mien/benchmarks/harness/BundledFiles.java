package dev.mien.benchmarks.harness;

import dev.mien.core.internal.Preconditions;
import java.nio.file.Files;
import java.nio.file.Path;

/** Resolves the output paths of the bundled model files. */
public final class BundledFiles {
    private BundledFiles() {}

    /** Returns the path of a resource in the models module. The working directory must be the project root. */
    public static Path resolve(String fileName) {
        Preconditions.checkArgument(
                Files.isDirectory(Path.of("models/src")),
                "models/src not found in the working directory. Run this command from the project root");
        return Path.of("models/src/main/resources/dev/mien/models", fileName);
    }
}
