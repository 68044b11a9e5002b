package dev.mien.features.photo;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Thrown when a photo cannot be read. The message contains the file name and the cause. */
public final class PhotoException extends IOException {
    private static final long serialVersionUID = 1;

    /** The category of the failure. */
    public enum Reason {
        /** The file does not exist. */
        MISSING("does not exist"),
        /** An I/O error occurred, or the path is a directory. */
        UNREADABLE("cannot be read"),
        /** The file has a length of zero. */
        EMPTY("is empty"),
        /** The file has no known image signature. */
        NOT_AN_IMAGE("is not an image"),
        /** The format requires a {@link PhotoDecoder} or an ImageIO plug-in, or this variant of it is not decoded. */
        UNSUPPORTED("is in an unsupported format"),
        /** The file ends before the image data is complete. */
        TRUNCATED("is cut short"),
        /** The file has an image signature, but its contents are corrupt. */
        DAMAGED("is damaged"),
        /** The photo exceeds the reader's pixel or byte limit, or requires too much heap memory. */
        TOO_LARGE("is too large");

        private final String phrase;

        Reason(String phrase) {
            this.phrase = phrase;
        }
    }

    private final Reason reason;

    PhotoException(Reason reason, String name, String detail) {
        this(reason, name, detail, null);
    }

    PhotoException(Reason reason, String name, String detail, @Nullable Throwable cause) {
        super(name + " " + reason.phrase + (detail.isEmpty() ? "" : ": " + detail), cause);
        this.reason = reason;
    }

    /** {@return the category of the failure} */
    public Reason reason() {
        return reason;
    }
}
