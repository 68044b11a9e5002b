package dev.mien.applications.report;

import dev.mien.applications.age.AgeBand;
import dev.mien.applications.dataset.LabelledPhoto;
import dev.mien.applications.internal.dataset.LabelNormalizer;
import dev.mien.applications.internal.dataset.NumberParser;
import dev.mien.applications.internal.dataset.PersonIds;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;

/** Partitions photos into groups by the values of dataset columns. */
final class ColumnGrouper {
    static final int MAX_GROUP_COUNT = 20;

    private static final int QUANTILE_COUNT = 5;
    private static final Set<String> EXCLUDED_COLUMNS = Set.of("file", "fold");
    private static final Group MISSING = new Group(Double.MAX_VALUE, "(missing)");

    /** A named group, ordered by {@code sortKey} and then by name. */
    record Group(double sortKey, String name) implements Comparable<Group> {
        @Override
        public int compareTo(Group other) {
            return sortKey == other.sortKey ? name.compareTo(other.name) : Double.compare(sortKey, other.sortKey);
        }
    }

    private ColumnGrouper() {}

    /** Returns the group of each photo, for each column that is not an id or a coordinate, nor a copy of the label. */
    static SortedMap<String, List<Group>> groupByColumn(List<LabelledPhoto> photos) {
        SortedMap<String, List<Group>> groupsByColumn = new TreeMap<>();
        for (String column : listColumns(photos)) {
            if (!EXCLUDED_COLUMNS.contains(column)
                    && !PersonIds.isPersonColumn(column)
                    && !column.matches(".*_[xy]")
                    && (column.equals("age") || !isLabelColumn(photos, column))) {
                groupsByColumn.put(
                        column,
                        groupCells(
                                column,
                                photos.stream()
                                        .map(photo -> getCell(photo, column))
                                        .toList()));
            }
        }
        return groupsByColumn;
    }

    /** Returns the sorted names of all columns. */
    static List<String> listColumns(List<LabelledPhoto> photos) {
        return photos.stream()
                .flatMap(photo -> photo.columns().keySet().stream())
                .distinct()
                .sorted()
                .toList();
    }

    /** Returns whether {@code column} contains the label of every photo. */
    static boolean isLabelColumn(List<LabelledPhoto> photos, String column) {
        return photos.stream().allMatch(photo -> matchesLabel(getCell(photo, column), photo.label()));
    }

    /** Returns the group of each cell: an age band, a quintile for other high-cardinality numbers, or the value. */
    static List<Group> groupCells(String column, List<String> cells) {
        double[] numbers = cells.stream()
                .flatMapToDouble(cell -> NumberParser.parse(cell).stream())
                .sorted()
                .toArray();
        boolean binned = 2 * numbers.length > cells.size()
                && (column.equals("age") || Arrays.stream(numbers).distinct().count() > MAX_GROUP_COUNT);
        if (!binned) {
            return cells.stream()
                    .map(cell -> cell.isEmpty()
                            ? MISSING
                            : new Group(NumberParser.parse(cell).orElse(0), cell))
                    .toList();
        }
        DoubleFunction<Group> binning = column.equals("age") ? ColumnGrouper::toAgeBandGroup : createBinning(numbers);
        return cells.stream()
                .map(cell -> NumberParser.parse(cell).stream()
                        .mapToObj(binning)
                        .findFirst()
                        .orElse(MISSING))
                .toList();
    }

    private static String getCell(LabelledPhoto photo, String column) {
        return LabelNormalizer.toKey(photo.columns().getOrDefault(column, ""));
    }

    private static boolean matchesLabel(String cell, String label) {
        return cell.equals(LabelNormalizer.toKey(label))
                || (NumberParser.parse(cell).isPresent()
                        && NumberParser.parse(cell).equals(NumberParser.parse(label)));
    }

    private static Group toAgeBandGroup(double age) {
        return new Group(AgeBand.of(age).first(), AgeBand.of(age).toString());
    }

    /**
     * Bins numbers at their quintiles. An exact quintile is one person's value, such as a latitude, so the boundaries
     * are rounded to two significant digits of their range.
     */
    private static DoubleFunction<Group> createBinning(double[] sorted) {
        double[] quintiles = IntStream.range(1, QUANTILE_COUNT)
                .mapToDouble(i -> sorted[i * sorted.length / QUANTILE_COUNT])
                .toArray();
        double range = quintiles[quintiles.length - 1] - quintiles[0];
        double[] boundaries = range == 0
                ? new double[] {quintiles[0]}
                : Arrays.stream(quintiles)
                        .map(quintile -> BigDecimal.valueOf(quintile)
                                .setScale(1 - (int) Math.floor(Math.log10(range)), RoundingMode.HALF_UP)
                                .doubleValue())
                        .toArray();
        return number -> {
            int bin = (int) Arrays.stream(boundaries)
                    .filter(boundary -> boundary <= number)
                    .count();
            String lowerBound = bin == 0 ? "" : NumberParser.format(boundaries[bin - 1]);
            return new Group(
                    bin,
                    bin == boundaries.length
                            ? lowerBound + " and over"
                            : (bin == 0 ? "under " : lowerBound + " to under ") + NumberParser.format(boundaries[bin]));
        };
    }
}
