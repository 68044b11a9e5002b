package dev.mien.applications.geo.zones;

import dev.mien.applications.geo.sphere.Cell;
import dev.mien.applications.geo.survey.AverageFace;
import java.util.List;

/**
 * A region of neighboring faces with similar attributes and appearance, found by normalized cuts. Any graph can be
 * partitioned, so zones are no evidence of a pattern: consult the permutation tests of the attributes and of the global
 * CCA.
 *
 * @param cells the cells in which this zone has the most faces. Unlike in the paper, whole cells are assigned, so that
 *     no face location is disclosed
 * @param face the mean face of those cells
 */
public record Zone(List<Cell> cells, AverageFace face) {

    /** Copies {@code cells}. */
    public Zone {
        cells = List.copyOf(cells);
    }

    @Override
    public String toString() {
        return "Zone[cells=" + cells.size() + ", faces=" + Math.round(face.weight()) + "]";
    }
}
