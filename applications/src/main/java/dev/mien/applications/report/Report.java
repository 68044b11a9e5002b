package dev.mien.applications.report;

import java.io.IOException;
import java.nio.file.Path;

/** An evaluation together with the evaluated photos. Its {@code toString} is a one-line summary. */
public sealed interface Report permits EvaluationReport, NumberReport {
    /**
     * Writes a self-contained HTML page that is safe to share: it has no image, path or person id, identifies a photo
     * by its row number, and names only labels and groups of at least five people. The write is atomic: on failure, an
     * existing file is unchanged.
     *
     * @param file the destination
     * @throws IOException if the file cannot be written
     */
    void writeHtml(Path file) throws IOException;

    /**
     * Writes each photo's path, label and prediction as a UTF-8 CSV file that only its owner can read. Text that a
     * spreadsheet would evaluate as a formula is prefixed with an apostrophe.
     *
     * @param file the destination
     * @throws IOException if the file cannot be written
     */
    void writeCsv(Path file) throws IOException;
}
