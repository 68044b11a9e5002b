package dev.mien.applications.exchange;

import java.io.IOException;
import java.nio.file.Path;

/** Thrown when a {@code .npy} file cannot be read. The message gives the file and the cause. */
public final class NpyException extends IOException {
    private static final long serialVersionUID = 1;

    NpyException(Path file, String problem) {
        super(file + " " + problem);
    }

    NpyException(Path file, String problem, Throwable cause) {
        super(file + " " + problem, cause);
    }
}
