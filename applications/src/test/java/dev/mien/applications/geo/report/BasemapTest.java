package dev.mien.applications.geo.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mien.applications.geo.sphere.Cell;
import dev.mien.applications.geo.survey.CellMap;
import dev.mien.features.photo.Place;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class BasemapTest {
    @Test
    void mapIsContiguousAcrossAntimeridian() {
        SortedMap<Cell, Double> values = new TreeMap<>();
        for (int latitude = -10; latitude < 10; latitude += 5) {
            for (int longitude : new int[] {170, 175, -180, -175}) {
                values.put(Cell.of(new Place(latitude, longitude), 5), 50.0);
            }
        }

        String map = new Basemap(values.keySet(), "land")
                .renderCells(new CellMap("faces", values), ColorScale.sequential(0, 99, Double::toString));

        List<double[]> columns = Pattern.compile("<rect x=\"([\\d.]+)\" y=\"[\\d.]+\" width=\"([\\d.]+)\"")
                .matcher(map)
                .results()
                .map(rect -> new double[] {Double.parseDouble(rect.group(1)), Double.parseDouble(rect.group(2))})
                .toList();
        DoubleSummaryStatistics leftEdges =
                columns.stream().mapToDouble(column -> column[0]).summaryStatistics();
        assertThat(columns).hasSize(16);
        assertThat(leftEdges.getMax() - leftEdges.getMin())
                .isCloseTo(3 * columns.get(0)[1], within(0.5))
                .isGreaterThan(300);
    }
}
