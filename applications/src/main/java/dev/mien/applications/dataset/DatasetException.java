package dev.mien.applications.dataset;

import java.io.IOException;

/** Thrown when a dataset cannot be read. The message gives the file, the line number if there is one, and the cause. */
public final class DatasetException extends IOException {
    private static final long serialVersionUID = 1;

    /**
     * Creates an exception.
     *
     * @param message the file and the problem
     */
    public DatasetException(String message) {
        super(message);
    }

    /**
     * Creates an exception with a cause.
     *
     * @param message the file and the problem
     * @param cause the underlying exception
     */
    public DatasetException(String message, Throwable cause) {
        super(message, cause);
    }
}
