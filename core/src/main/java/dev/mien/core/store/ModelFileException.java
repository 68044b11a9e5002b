package dev.mien.core.store;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Thrown when a model file cannot be loaded. The message names the file and the cause. */
public final class ModelFileException extends IOException {
    private static final long serialVersionUID = 1;

    /** The category of a load failure. */
    public enum Reason {
        /** The file, or a file that it depends on, does not exist or cannot be read. */
        UNREADABLE,
        /** The file does not start with the magic number of a model file. */
        NOT_A_MODEL,
        /** The file is shorter than its header declares. */
        TRUNCATED,
        /** A checksum does not match, or a stored value is invalid. */
        CORRUPT,
        /** The format version is newer than this version of Mien supports. */
        TOO_NEW,
        /** The root object does not have the requested type. */
        WRONG_KIND,
        /** The model requires more memory than the JVM's maximum heap size allows. */
        TOO_LARGE,
        /** The root object or a nested object has a codec id that is not among the supplied codecs. */
        UNKNOWN_PART
    }

    private final Reason reason;

    ModelFileException(Reason reason, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.reason = reason;
    }

    /** {@return the category of the failure} */
    public Reason reason() {
        return reason;
    }
}
