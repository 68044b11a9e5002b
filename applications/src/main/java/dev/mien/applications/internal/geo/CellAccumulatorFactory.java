package dev.mien.applications.internal.geo;

import dev.mien.applications.geo.faces.GeoFace;
import dev.mien.applications.geo.sphere.Cell;
import dev.mien.applications.geo.survey.Scale;
import dev.mien.applications.internal.geo.math.KeyedVectorSums;
import java.io.Serializable;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Defines each face's contribution to the sums of a {@link CellAggregator}. It is sent to other machines, so all
 * captured state must be serializable.
 */
@FunctionalInterface
public interface CellAccumulatorFactory extends Serializable {
    /** Creates a thread-safe function that adds a face to the partial sums of {@code cells}. */
    BiConsumer<GeoFace, KeyedVectorSums<Cell>> createAccumulator(Scale scale, List<Cell> cells);
}
