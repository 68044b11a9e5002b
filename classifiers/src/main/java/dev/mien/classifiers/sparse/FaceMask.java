package dev.mien.classifiers.sparse;

import dev.mien.core.internal.Preconditions;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A binary mask over the ALSR patch grid. Only the patches of enabled cells may vote.
 *
 * @param lines one string per grid row, from the top, with {@code #} for an enabled cell and {@code .} for a disabled
 *     cell
 */
public record FaceMask(List<String> lines) {
    /**
     * Validates and copies {@code lines}.
     *
     * @throws IllegalArgumentException if the lines differ in length, contain other characters, or enable no cell
     */
    public FaceMask {
        lines = List.copyOf(lines);
        for (String line : lines) {
            Preconditions.checkArgument(
                    line.matches("[#.]+") && line.length() == lines.get(0).length(),
                    "mask line is \"%s\"; expected %d characters, each '#' or '.'",
                    line,
                    lines.get(0).length());
        }
        Preconditions.checkArgument(
                lines.stream().anyMatch(line -> line.contains("#")),
                "mask has no enabled cell; expected at least one '#'");
    }

    /**
     * Parses the format of {@link #toString()}. Blank lines and leading or trailing whitespace are ignored.
     *
     * @param text one line of {@code #} and {@code .} characters per grid row
     * @return the parsed mask
     * @throws IllegalArgumentException if the lines differ in length, contain other characters, or enable no cell
     */
    public static FaceMask parse(String text) {
        return new FaceMask(
                text.lines().map(String::strip).filter(line -> !line.isEmpty()).toList());
    }

    /**
     * Creates a mask that enables every cell.
     *
     * @param rowCount the number of grid rows, at least 1
     * @param columnCount the number of grid columns, at least 1
     * @return the mask
     * @throws IllegalArgumentException if a count is less than 1
     */
    public static FaceMask all(int rowCount, int columnCount) {
        return of(
                Preconditions.checkAtLeast("rowCount", rowCount, 1),
                Preconditions.checkAtLeast("columnCount", columnCount, 1),
                cell -> true);
    }

    static FaceMask of(int rowCount, int columnCount, IntPredicate isEnabled) {
        return new FaceMask(IntStream.range(0, rowCount)
                .mapToObj(row -> IntStream.range(row * columnCount, (row + 1) * columnCount)
                        .mapToObj(cell -> isEnabled.test(cell) ? "#" : ".")
                        .collect(Collectors.joining()))
                .toList());
    }

    /** {@return the number of grid rows} */
    public int rowCount() {
        return lines.size();
    }

    /** {@return the number of grid columns} */
    public int columnCount() {
        return lines.get(0).length();
    }

    /**
     * Tests whether a cell is enabled.
     *
     * @param row the zero-based row index, from the top
     * @param column the zero-based column index, from the left
     * @return whether the cell's patch may vote
     * @throws IndexOutOfBoundsException if the cell is outside the mask
     */
    public boolean isEnabled(int row, int column) {
        return lines.get(row).charAt(column) == '#';
    }

    boolean isEnabled(int cell) {
        return isEnabled(cell / columnCount(), cell % columnCount());
    }

    @Override
    public String toString() {
        return String.join("\n", lines);
    }
}
