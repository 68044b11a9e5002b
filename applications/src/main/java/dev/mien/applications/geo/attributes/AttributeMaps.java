package dev.mien.applications.geo.attributes;

import dev.mien.applications.geo.chance.Chance;
import dev.mien.applications.geo.sphere.Cell;
import dev.mien.applications.geo.survey.CellMap;
import dev.mien.applications.internal.geo.ValueSuppression;
import dev.mien.applications.names.AverageFaces;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.math.MeanAccumulator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * One attribute, aggregated by cell. A cell is mapped only if the attribute is known for the minimum face count. A
 * categorical value is mapped only where that many faces have it and that many do not, and where the counts of the
 * suppressed values cannot be isolated by subtraction. Immutable.
 */
public final class AttributeMaps {
    /** The paper's prior, which shrinks the contrast of a small cell toward 0. */
    private static final int PSEUDO_COUNT = 20;

    private final GeoAttribute attribute;
    private final SortedMap<Cell, MeanAccumulator> cells;
    private final int minFaceCount;
    private final Chance chance;

    private AttributeMaps(
            GeoAttribute attribute, SortedMap<Cell, MeanAccumulator> cells, int minFaceCount, Chance chance) {
        this.attribute = attribute;
        this.minFaceCount = minFaceCount;
        this.cells = cells;
        this.chance = chance;
    }

    /**
     * Creates the maps from precomputed sums. Most callers use {@link dev.mien.applications.geo.GeoAnalysis#attribute}
     * instead.
     *
     * @param attribute the encoding of the attribute
     * @param faceCounts the number of faces in each cell for which the attribute is known
     * @param sums the sum of those faces' {@linkplain GeoAttribute#row vectors} in each cell
     * @param minFaceCount the count below which a cell is suppressed; a value below 20 is raised to 20
     * @param chance the permutation test of whether the attribute differs between cells
     * @return the maps
     * @throws IllegalArgumentException if {@code sums} and {@code faceCounts} have different cells
     */
    public static AttributeMaps of(
            GeoAttribute attribute, CellMap faceCounts, Map<Cell, double[]> sums, int minFaceCount, Chance chance) {
        Preconditions.checkArgument(
                sums.keySet().equals(faceCounts.values().keySet()),
                "sums (%d cells) and faceCounts (%d cells) must have the same cells",
                sums.size(),
                faceCounts.values().size());
        int threshold = Math.max(minFaceCount, AverageFaces.MIN_PEOPLE);
        SortedMap<Cell, MeanAccumulator> cells = new TreeMap<>();
        faceCounts.values().forEach((cell, count) -> {
            if (count >= threshold) {
                cells.put(cell, MeanAccumulator.of(count, Objects.requireNonNull(sums.get(cell))));
            }
        });
        return new AttributeMaps(attribute, cells, threshold, chance);
    }

    /** {@return the mapped attribute} */
    public GeoAttribute attribute() {
        return attribute;
    }

    /** {@return the permutation test of whether the attribute differs between cells} */
    public Chance chance() {
        return chance;
    }

    /**
     * Maps the paper's contrast {@code (n1 - n2) / (n1 + n2 + 20)} of two values.
     *
     * @param first the value with the count {@code n1}
     * @param second the value with the count {@code n2}
     * @return the contrast, in (-1, 1), of each cell in which neither value is suppressed
     * @throws IllegalArgumentException if either value is not one of {@link GeoAttribute#values()}
     */
    public CellMap contrast(String first, String second) {
        int firstIndex = attribute.indexOf(first);
        int secondIndex = attribute.indexOf(second);
        return CellMap.of(
                attribute.name() + ": " + attribute.values().get(firstIndex) + " against "
                        + attribute.values().get(secondIndex),
                selectCells(List.of(firstIndex, secondIndex)),
                accumulator -> (accumulator.sum(firstIndex) - accumulator.sum(secondIndex))
                        / (accumulator.sum(firstIndex) + accumulator.sum(secondIndex) + PSEUDO_COUNT));
    }

    /**
     * Maps the fraction of faces that have a value. This map is not in the paper.
     *
     * @param value one of {@link GeoAttribute#values()}
     * @return the fraction, in (0, 1), of each cell in which the value is not suppressed
     * @throws IllegalArgumentException if the attribute has no such value
     */
    public CellMap share(String value) {
        int valueIndex = attribute.indexOf(value);
        return CellMap.of(
                attribute.name() + ": share of " + attribute.values().get(valueIndex),
                selectCells(List.of(valueIndex)),
                accumulator -> accumulator.computeMean(valueIndex));
    }

    /**
     * Maps the mean of a numeric attribute. This map is not in the paper.
     *
     * @return the mean of each cell, in the attribute's unit
     * @throws IllegalArgumentException if the attribute is categorical
     */
    public CellMap mean() {
        attribute.requireNumeric();
        return CellMap.of(attribute.name() + ": mean", cells, accumulator -> accumulator.computeMean(0));
    }

    /**
     * Suppresses additional cells.
     *
     * @param isSuppressed true for the cells to remove from every map
     * @return the maps of the other cells
     */
    public AttributeMaps withoutCells(Predicate<Cell> isSuppressed) {
        SortedMap<Cell, MeanAccumulator> retained = new TreeMap<>(cells);
        retained.keySet().removeIf(isSuppressed);
        return new AttributeMaps(attribute, retained, minFaceCount, chance);
    }

    private SortedMap<Cell, MeanAccumulator> selectCells(List<Integer> valueIndices) {
        SortedMap<Cell, MeanAccumulator> selected = new TreeMap<>(cells);
        selected.values()
                .removeIf(counts -> !ValueSuppression.findPublishableIndices(counts, minFaceCount)
                        .containsAll(valueIndices));
        return selected;
    }

    @Override
    public String toString() {
        return "AttributeMaps[attribute=" + attribute.name() + ", cells=" + cells.size() + ", p=" + chance.p() + "]";
    }
}
