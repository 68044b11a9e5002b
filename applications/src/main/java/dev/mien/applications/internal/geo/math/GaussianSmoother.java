package dev.mien.applications.internal.geo.math;

import dev.mien.applications.geo.sphere.Cell;
import dev.mien.core.internal.Preconditions;
import dev.mien.features.photo.Place;
import java.util.Collection;
import java.util.List;
import java.util.function.ObjDoubleConsumer;

/**
 * Computes the kernel weights {@code exp(-d^2 / sigma^2)} of a location at nearby cell centers, for the great-circle
 * distance {@code d}.
 */
public final class GaussianSmoother {
    /** Unlike in the paper, the kernel is truncated at this multiple of sigma, where the weight is 0.0001. */
    private static final double TRUNCATION_SIGMAS = 3;

    private final List<Cell> cells;
    private final SphericalKdTree centerIndex;
    private final double sigma;

    /** Indexes the centers of {@code cells}. {@code sigma} is in degrees. */
    public GaussianSmoother(Collection<Cell> cells, double sigma) {
        this.cells = List.copyOf(cells);
        this.centerIndex =
                new SphericalKdTree(this.cells.stream().map(Cell::centre).toList());
        this.sigma = Preconditions.checkPositive("sigma", sigma);
    }

    /** Passes each cell within the truncation radius to {@code consumer}, with the weight of {@code place} there. */
    public void forEachWeight(Place place, ObjDoubleConsumer<Cell> consumer) {
        UnitVector3 origin = UnitVector3.of(place);
        centerIndex.forEachWithin(place, TRUNCATION_SIGMAS * sigma, (center, cellIndex) -> {
            double normalizedDistance = origin.angleDegreesTo(center) / sigma;
            consumer.accept(cells.get(cellIndex), Math.exp(-normalizedDistance * normalizedDistance));
        });
    }
}
