package dev.mien.core.store;

/**
 * Thrown when valid data requires more memory than the JVM allows. If the reader of a {@link Codec} throws it,
 * loading fails with {@link ModelFileException.Reason#TOO_LARGE} instead of {@code CORRUPT}.
 */
public final class TooLargeException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    /**
     * Creates the exception.
     *
     * @param message states the required memory, the available memory and the remedy
     */
    public TooLargeException(String message) {
        super(message);
    }
}
