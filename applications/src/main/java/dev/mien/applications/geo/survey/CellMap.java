package dev.mien.applications.geo.survey;

import dev.mien.applications.geo.sphere.Cell;
import dev.mien.features.photo.Place;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/**
 * A scalar value for each cell that is not suppressed.
 *
 * @param title the name of the measure, which identifies it in exports
 * @param values the values, for cells of one size
 */
public record CellMap(String title, SortedMap<Cell, Double> values) {
    /** Copies {@code values}. */
    public CellMap {
        values = Collections.unmodifiableSortedMap(new TreeMap<>(values));
    }

    /**
     * Creates a map by applying a function to per-cell data.
     *
     * @param <T> the type of the per-cell data
     * @param title the name of the measure
     * @param cells the data of each cell
     * @param valueFunction computes a cell's value from its data
     * @return the map
     */
    public static <T> CellMap of(String title, Map<Cell, T> cells, ToDoubleFunction<T> valueFunction) {
        SortedMap<Cell, Double> values = new TreeMap<>();
        cells.forEach((cell, cellData) -> values.put(cell, valueFunction.applyAsDouble(cellData)));
        return new CellMap(title, values);
    }

    /**
     * Looks up the value at a location.
     *
     * @param place the location
     * @return the value of the containing cell, or empty if that cell is not mapped
     */
    public OptionalDouble at(Place place) {
        Double value = values.isEmpty()
                ? null
                : values.get(Cell.of(place, values.firstKey().degrees()));
        return value == null ? OptionalDouble.empty() : OptionalDouble.of(value);
    }

    /** {@return the count, sum, minimum and maximum of the values} */
    public DoubleSummaryStatistics summarize() {
        return values.values().stream().mapToDouble(value -> value).summaryStatistics();
    }

    @Override
    public String toString() {
        return "CellMap[title=" + title + ", cells=" + values.size() + "]";
    }
}
