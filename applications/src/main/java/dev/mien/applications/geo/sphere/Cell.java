package dev.mien.applications.geo.sphere;

import dev.mien.features.photo.Place;
import java.io.Serializable;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * A cell of a latitude-longitude grid. The last row and column are truncated if the cell size does not divide 180 or
 * 360.
 *
 * @param degrees the side length, in degrees
 * @param row the zero-based index from the south pole
 * @param column the zero-based index eastward from the antimeridian
 */
public record Cell(double degrees, int row, int column) implements Comparable<Cell>, Serializable {
    private static final Comparator<Cell> ORDER = Comparator.comparingDouble(Cell::degrees)
            .thenComparingInt(Cell::row)
            .thenComparingInt(Cell::column);
    /** Assigns a location on a boundary to the higher index, even if floating-point division rounds down. */
    private static final double ROUNDING_TOLERANCE = 1e-9;

    /**
     * Finds the cell that contains a location.
     *
     * @param place the location
     * @param degrees the side length of the cells, above 0
     * @return the cell
     */
    public static Cell of(Place place, double degrees) {
        double longitudeOffset = place.longitude() == 180 ? 0 : place.longitude() + 180;
        return new Cell(
                degrees,
                computeIndex(place.latitude() + 90, 180, degrees),
                computeIndex(longitudeOffset, 360, degrees));
    }

    private static int computeIndex(double offset, double range, double degrees) {
        return (int)
                Math.min(offset / degrees + ROUNDING_TOLERANCE, Math.ceil(range / degrees - ROUNDING_TOLERANCE) - 1);
    }

    /** {@return the bounds of the cell} */
    public Extent extent() {
        return new Extent(
                computeEdge(column, 180), computeEdge(row, 90), computeEdge(column + 1, 180), computeEdge(row + 1, 90));
    }

    private double computeEdge(int index, double limit) {
        return Math.min(limit, Math.rint((index * degrees - limit) * 1e8) / 1e8);
    }

    /** {@return the midpoint of the cell's bounds} */
    public Place centre() {
        return extent().center();
    }

    @Override
    public int compareTo(Cell other) {
        return ORDER.compare(this, other);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Cell cell && compareTo(cell) == 0;
    }

    /** The default record hash, {@code 31 * row + column}, would collide along diagonals of the grid. */
    @Override
    public int hashCode() {
        return 40_503 * row + column;
    }
}
