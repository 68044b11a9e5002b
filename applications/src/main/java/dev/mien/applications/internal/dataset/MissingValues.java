package dev.mien.applications.internal.dataset;

import java.util.Set;
import java.util.regex.Pattern;

/** Recognizes the texts that spreadsheets, databases, R, pandas and people write for a missing value. */
public final class MissingValues {
    /** Matches lower-case text. "none" is absent because it is a common class label, as in glasses = none. */
    private static final Pattern MARKER_PATTERN = Pattern.compile("[-?.\\u2010-\\u2015\\u2212]*"
            + "|n/a|n\\.a\\.?|na|<na>|-?nan|null|\\(null\\)|<null>|\\\\n|undefined|unknown|missing|\\(blank\\)"
            // Spreadsheet errors, with the localized forms of #N/A.
            + "|#n/a(?: n/a)?|#na|#nv|#n/[bd]|#[\\p{L}/0]{3,12}[!?]|#{3,}|err:\\d{3}");

    /** First names that equal a marker except for their capitalization. */
    private static final Set<String> FIRST_NAMES = Set.of("Na", "Nan");

    private MissingValues() {}

    /** Tests whether {@code text} is blank or a marker such as "#N/A", "NULL", "nan", "?", "-" or "unknown". */
    public static boolean isMissing(String text) {
        return MARKER_PATTERN.matcher(LabelNormalizer.toKey(text)).matches()
                && !FIRST_NAMES.contains(LabelNormalizer.normalizeText(text));
    }
}
