package dev.mien.applications.internal.dataset;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Recognizes the columns and the values that identify a person. */
public final class PersonIds {
    /** The column names in order of precedence. */
    private static final List<String> COLUMN_NAMES = Stream.of(
                    "person", "identity", "subject", "individual", "participant", "patient")
            .flatMap(noun -> Stream.of("", "_id", "id", "-id", ".id", "_name", "name", "_number", "_no")
                    .map(noun::concat))
            .toList();

    /** Python's null and the noise label of clustering libraries: valid class labels, but not person ids. */
    private static final Set<String> NULL_IDS = Set.of("none", "-1");

    private PersonIds() {}

    /** Tests whether a header, in any case and spacing, is that of a column of person ids. */
    public static boolean isPersonColumn(String header) {
        return COLUMN_NAMES.contains(LabelNormalizer.toColumnName(header));
    }

    /** Selects the person column among {@linkplain LabelNormalizer#toColumnName normalized} column names. */
    public static Optional<String> findColumn(Collection<String> columnNames) {
        return COLUMN_NAMES.stream().filter(columnNames::contains).findFirst();
    }

    /**
     * Tests whether the labels identify people, so that a person's photos must be distributed over the folds. The
     * column {@code person} takes precedence over a label column such as {@code subject}, which has other meanings.
     */
    public static boolean isIdentification(String labelColumn, Collection<String> columnNames) {
        return labelColumn.equals("person") || (isPersonColumn(labelColumn) && !columnNames.contains("person"));
    }

    /**
     * Returns the person id of each path of the form LABEL/PERSON/.../FILE. If no label has more than one subdirectory,
     * as in LABEL/images/FILE, the subdirectories do not denote people.
     *
     * @param relativePaths paths below the root directory, with "/" as the separator
     */
    public static List<Optional<String>> findDirectoryIds(List<String> relativePaths) {
        List<String[]> paths =
                relativePaths.stream().map(path -> path.split("/", 3)).toList();
        boolean denotesPeople = paths.stream()
                .filter(segments -> segments.length == 3)
                .collect(Collectors.groupingBy(
                        segments -> LabelNormalizer.toKey(segments[0]),
                        Collectors.mapping(segments -> LabelNormalizer.toKey(segments[1]), Collectors.toSet())))
                .values()
                .stream()
                .anyMatch(subdirectories -> subdirectories.size() > 1);
        return paths.stream()
                .map(segments -> denotesPeople && segments.length == 3 ? parse(segments[1]) : Optional.<String>empty())
                .toList();
    }

    /** Returns the normalized person id; empty for a {@linkplain MissingValues missing value}. */
    public static Optional<String> parse(String text) {
        return Optional.of(LabelNormalizer.toKey(text))
                .filter(id -> !MissingValues.isMissing(text) && !NULL_IDS.contains(id));
    }
}
