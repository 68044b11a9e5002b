package dev.mien.applications.internal.geo;

import dev.mien.applications.geo.faces.Eigenfaces;
import dev.mien.applications.geo.faces.GeoFace;
import dev.mien.applications.geo.sphere.Cell;
import dev.mien.applications.geo.survey.Coverage;
import dev.mien.applications.internal.geo.math.DistinctSampler;
import dev.mien.applications.internal.geo.math.KeyedVectorSums;
import java.util.List;
import java.util.Map;

/**
 * Aggregates the faces of the mapped cells, independently of where they are stored. It is implemented in memory by
 * {@link GeoAnalysisContext}, and on a cluster by the Spark module.
 */
public interface CellAggregator {
    /** Returns the basis of the faces' coefficients. */
    Eigenfaces eigenfaces();

    /** Returns the scale and the mapped cells. */
    Coverage coverage();

    /** Sums vectors of the given {@code dimension} over the faces, in any number of partitions. */
    KeyedVectorSums<Cell> sumByCell(String task, int dimension, CellAccumulatorFactory accumulatorFactory);

    /** Counts the faces with each value of {@code column}. For a numeric column, the counts may be of a sample. */
    Map<String, Long> countValues(String column);

    /** Returns the population of the permutation tests: all mapped faces, or a large random sample of them. */
    List<GeoFace> mappedFaces();

    /** Returns the seeded sampler of the permutation tests. */
    DistinctSampler sampler();
}
