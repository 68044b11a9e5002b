package dev.mien.applications.geo.appearance;

import dev.mien.applications.geo.chance.Chance;
import dev.mien.applications.geo.sphere.Cell;
import dev.mien.applications.internal.geo.math.PermutationTest;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The direction of maximal appearance change around each cell, by canonical correlation analysis (CCA) of the nearby
 * faces' coefficients against their positions. Unlike in the paper, positions are east and north offsets in the tangent
 * plane, which is valid at the antimeridian and the poles.
 *
 * @param lines the direction of each cell; absent if the nearby faces are too few or their positions are collinear
 */
public record DirectionField(SortedMap<Cell, Line> lines) {
    /** The maximum expected fraction of false positives among the {@linkplain #significantLines significant lines}. */
    public static final double FALSE_DISCOVERY_RATE = 0.05;

    /**
     * The direction at one cell.
     *
     * @param azimuth degrees clockwise from north, in [0, 180) because the line is undirected
     * @param correlation the first canonical correlation, in [0, 1]; it is biased upward in small samples
     * @param chance the permutation test of the line, not adjusted for multiple testing
     */
    public record Line(double azimuth, double correlation, Chance chance) {}

    /** Copies {@code lines}. */
    public DirectionField {
        lines = Collections.unmodifiableSortedMap(new TreeMap<>(lines));
    }

    /** {@return the lines that are significant both individually and under the Benjamini-Hochberg procedure} */
    public SortedMap<Cell, Line> significantLines() {
        double threshold = PermutationTest.computeFdrThreshold(
                lines.values().stream().map(Line::chance).toList(), FALSE_DISCOVERY_RATE);
        SortedMap<Cell, Line> significant = new TreeMap<>(lines);
        significant.values().removeIf(line -> !line.chance.isExceeded() || line.chance.p() > threshold);
        return significant;
    }

    @Override
    public String toString() {
        return "DirectionField[lines=" + lines.size() + ", significant="
                + significantLines().size() + "]";
    }
}
