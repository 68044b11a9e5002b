package dev.mien.applications.dataset;

import java.nio.file.Path;

/**
 * A file that is excluded from training and testing.
 *
 * @param file the file
 * @param reason a message that gives the file and the cause
 * @param failed true if processing the photo failed; false if it was excluded by its label or file name
 */
public record Skipped(Path file, String reason, boolean failed) {
    /**
     * Creates an entry for a file that was excluded without being read.
     *
     * @param file the file
     * @param reason a message that gives the file and the cause
     * @return an entry that is not {@link #failed()}
     */
    public static Skipped excluded(Path file, String reason) {
        return new Skipped(file, reason, false);
    }
}
