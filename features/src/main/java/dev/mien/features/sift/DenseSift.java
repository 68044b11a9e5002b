package dev.mien.features.sift;

import dev.mien.core.internal.Preconditions;

/**
 * The settings of dense SIFT: Lowe's descriptor of 4x4 cells and 8 orientations, computed upright and at a single scale
 * on a regular grid. Each gradient is interpolated linearly between the nearest orientations and cell centers.
 * Descriptors are L2-normalized, clipped at 0.2 and normalized again; that of a constant patch is zero.
 *
 * @param step the distance between adjacent descriptors in pixels, in [1, 64]
 * @param cellSize the distance between adjacent cells in pixels, in [1, 64]; a multiple of {@code step}, so that
 *     overlapping descriptors reuse the same cells
 */
public record DenseSift(int step, int cellSize) {
    /** The length of a descriptor. Values are ordered by cell row, then cell column, then orientation. */
    public static final int LENGTH = 128;

    /** The settings of Chen, Gallagher and Girod (2014): step 2 and cell size 4, or 3,726 descriptors at 120x150. */
    public static final DenseSift DEFAULT = new DenseSift(2, 4);

    static final int CELLS_PER_SIDE = 4;
    static final int ORIENTATION_COUNT = 8;

    /**
     * Validates the settings.
     *
     * @throws IllegalArgumentException if a value is out of range, or {@code cellSize} is not a multiple of
     *     {@code step}
     */
    public DenseSift {
        Preconditions.checkInRange("step", step, 1, 64);
        Preconditions.checkInRange("cellSize", cellSize, 1, 64);
        Preconditions.checkArgument(
                cellSize % step == 0, "cellSize is %d, but must be a multiple of the step, %d", cellSize, step);
    }

    /**
     * Counts the descriptors along one axis of an image.
     *
     * @param pixels the image's width or height
     * @return the number of descriptors, at least 1
     * @throws IllegalArgumentException if {@code pixels} is less than {@code 3 * cellSize + 1}
     */
    public int countDescriptors(int pixels) {
        int span = (CELLS_PER_SIDE - 1) * cellSize + 1;
        return (Preconditions.checkAtLeast("The image side in pixels", pixels, span) - span) / step + 1;
    }

    /**
     * Returns the center of a descriptor along one axis.
     *
     * @param index the zero-based column or row of the descriptor in the grid
     * @return the coordinate in pixels
     */
    public double centre(int index) {
        return index * step + (CELLS_PER_SIDE - 1) * cellSize / 2.0;
    }
}
