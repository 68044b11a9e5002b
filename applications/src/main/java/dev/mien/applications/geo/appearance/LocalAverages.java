package dev.mien.applications.geo.appearance;

import dev.mien.applications.geo.sphere.Cell;
import dev.mien.applications.geo.survey.AverageFace;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Kernel-weighted mean faces. A face at great-circle distance {@code d} has the weight {@code exp(-d^2 / sigma^2)}.
 *
 * @param faces the mean face at each cell center whose total weight reaches {@link #MIN_TOTAL_WEIGHT} and the minimum
 *     face count
 */
public record LocalAverages(SortedMap<Cell, AverageFace> faces) {
    /** The total weight below which a location is omitted, as in the paper. */
    public static final int MIN_TOTAL_WEIGHT = 50;

    /** Copies {@code faces}. */
    public LocalAverages {
        faces = Collections.unmodifiableSortedMap(new TreeMap<>(faces));
    }

    @Override
    public String toString() {
        return "LocalAverages[cells=" + faces.size() + "]";
    }
}
