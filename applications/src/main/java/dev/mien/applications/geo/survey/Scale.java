package dev.mien.applications.geo.survey;

import dev.mien.applications.geo.faces.GeoFace;
import dev.mien.applications.geo.sphere.Cell;
import dev.mien.applications.geo.sphere.Extent;
import dev.mien.core.internal.Preconditions;
import dev.mien.features.photo.Place;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The spatial scale of an analysis. All sizes are in degrees.
 *
 * @param cell the side length of the map cells, from 0.001 to 45
 * @param sigma the kernel bandwidth of local averages and densities, from 0.001 to 90
 * @param ccaCell the side length of the global CCA bins, from 0.001 to 90
 * @param radius the neighborhood radius of each local CCA, from 0.001 to 90
 */
public record Scale(double cell, double sigma, double ccaCell, double radius) implements Serializable {
    /** The minimum of each size, about 100 meters. */
    public static final double MIN_DEGREES = 0.001;

    /** The paper's global scale: cells and sigma of 5 degrees, CCA bins of 6 and a radius of 10. */
    public static final Scale PAPER = of(5);

    private static final double[] CANDIDATE_CELL_SIZES = {
        0.01, 0.02, 0.025, 0.05, 0.1, 0.2, 0.25, 0.5, 1, 2, 2.5, 5, 10, 15, 20, 30
    };
    private static final int TARGET_CELLS_PER_AXIS = 24;
    private static final double TRIM_FRACTION = 0.01;
    private static final double MIN_COVERAGE = 0.85;

    /**
     * Validates the sizes.
     *
     * @throws IllegalArgumentException if a size is out of range
     */
    public Scale {
        Preconditions.checkInRange("cell", cell, MIN_DEGREES, 45);
        Preconditions.checkInRange("sigma", sigma, MIN_DEGREES, 90);
        Preconditions.checkInRange("ccaCell", ccaCell, MIN_DEGREES, 90);
        Preconditions.checkInRange("radius", radius, MIN_DEGREES, 90);
    }

    /**
     * Creates a scale with the proportions of {@link #PAPER}.
     *
     * @param cell the side length of the cells, from 0.001 to 45 degrees
     * @return the scale
     * @throws IllegalArgumentException if {@code cell} is out of range
     */
    public static Scale of(double cell) {
        return new Scale(cell, cell, Math.rint(1.2e6 * cell) / 1e6, 2 * cell);
    }

    /**
     * Fits a scale to some locations, which the paper does not do. The cell size starts at about a 24th of their
     * extent, but at most 5 degrees, and increases until 85% of the locations are in mapped cells or it reaches 30
     * degrees.
     *
     * @param places the face locations
     * @param minFaceCount the count that a cell requires to be mapped
     * @return a scale with the proportions of {@link #PAPER}
     * @throws IllegalArgumentException if {@code places} is empty
     */
    public static Scale fit(List<Place> places, int minFaceCount) {
        Extent extent = Extent.around(places, TRIM_FRACTION);
        double minCellSize = Math.min(PAPER.cell, Math.max(extent.width(), extent.height()) / TARGET_CELLS_PER_AXIS);
        return of(Arrays.stream(CANDIDATE_CELL_SIZES)
                .filter(cell ->
                        cell >= minCellSize && countCovered(places, cell, minFaceCount) >= MIN_COVERAGE * places.size())
                .findFirst()
                .orElse(CANDIDATE_CELL_SIZES[CANDIDATE_CELL_SIZES.length - 1]));
    }

    /**
     * Finds the map cell of a face.
     *
     * @param face the face
     * @return the cell that contains its location
     */
    public Cell cellOf(GeoFace face) {
        return Cell.of(face.place(), cell);
    }

    private static long countCovered(List<Place> places, double cell, int minFaceCount) {
        return places.stream()
                .collect(Collectors.groupingBy(place -> Cell.of(place, cell), Collectors.counting()))
                .values()
                .stream()
                .mapToLong(count -> count >= minFaceCount ? count : 0)
                .sum();
    }
}
