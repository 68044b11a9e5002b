package dev.mien.applications.internal.report;

import dev.mien.applications.internal.dataset.NumberParser;
import dev.mien.core.internal.store.AtomicFile;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;

/** Writes CSV files that are safe from formula injection. */
public final class CsvWriter {
    /**
     * Matches each position at which a spreadsheet may start a formula. A cell also starts after a semicolon, a tab or
     * a line break, because a reader with another delimiter ignores the quotation marks in the middle of its own cells.
     * The operators include their full-width and small forms.
     */
    private static final Pattern FORMULA_START_PATTERN =
            Pattern.compile("(?:^|(?<=[;\\t\\r\\n]))(?=[\"\\p{Z}\\p{Cc}\\p{Cf}]*+"
                    + "[-+=@\uff0d\uff0b\uff1d\uff20\ufe63\ufe62\ufe66\ufe6b])");

    private CsvWriter() {}

    /** Writes UTF-8 atomically. Text that a spreadsheet would evaluate as a formula is prefixed with an apostrophe. */
    public static void write(Path file, List<String> header, Stream<List<String>> rows) throws IOException {
        AtomicFile.write(file, createContentWriter(header, rows));
    }

    /** Writes like {@link #write}, for rows that describe individuals: only the file's owner can read it. */
    public static void writePrivate(Path file, List<String> header, Stream<List<String>> rows) throws IOException {
        AtomicFile.writePrivate(file, createContentWriter(header, rows));
    }

    private static AtomicFile.ContentWriter createContentWriter(List<String> header, Stream<List<String>> rows) {
        return out -> {
            Writer writer = new OutputStreamWriter(out, StandardCharsets.UTF_8);
            writer.write('\ufeff'); // Without a byte order mark, Excel assumes the system encoding.
            for (Iterator<List<String>> iterator =
                            Stream.concat(Stream.of(header), rows).iterator();
                    iterator.hasNext(); ) {
                CSVFormat.RFC4180.printRecord(
                        writer,
                        iterator.next().stream().map(CsvWriter::escapeFormula).toArray());
            }
            writer.flush();
        };
    }

    /** Formats a number with six significant digits. */
    public static String formatNumber(double value) {
        return new BigDecimal(value, new MathContext(6)).stripTrailingZeros().toPlainString();
    }

    private static String escapeFormula(String cell) {
        boolean plainNumber =
                cell.matches("[-+][\\d.,eE+-]+") && NumberParser.parse(cell).isPresent();
        return plainNumber ? cell : FORMULA_START_PATTERN.matcher(cell).replaceAll("'");
    }
}
