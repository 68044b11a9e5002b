package dev.mien.applications.internal.geo;

import dev.mien.applications.internal.dataset.LabelNormalizer;
import dev.mien.applications.internal.dataset.MissingValues;
import java.io.Serializable;
import java.util.Collection;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Normalizes the cells of an attribute, region or tag column.
 *
 * @param hasRegionCodes whether "NA" is the code of Namibia or North America, instead of a missing value
 */
public record GeoValueParser(boolean hasRegionCodes) implements Serializable {
    /** The parser of a column without region codes. */
    public static final GeoValueParser DEFAULT = new GeoValueParser(false);

    private static final Pattern CODE_COLUMN_PATTERN = Pattern.compile(".*(country|continent|region).*|iso.*|cc");
    private static final Pattern CODE_PATTERN = Pattern.compile("[A-Z]{2}");

    /** Creates the parser of {@code column}, given its distinct cells as written. */
    public static GeoValueParser forColumn(String column, Collection<String> cells) {
        return new GeoValueParser(CODE_COLUMN_PATTERN
                        .matcher(LabelNormalizer.toColumnName(column))
                        .matches()
                && cells.stream()
                        .flatMap(cell -> DEFAULT.parse(cell).stream())
                        .allMatch(CODE_PATTERN.asMatchPredicate()));
    }

    /** Returns the normalized text of {@code cell}, or empty if it is a {@linkplain MissingValues missing value}. */
    public Optional<String> parse(String cell) {
        return Optional.of(LabelNormalizer.normalizeText(cell))
                .filter(value -> (hasRegionCodes && value.equals("NA")) || !MissingValues.isMissing(value));
    }
}
