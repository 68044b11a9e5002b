package dev.mien.applications.geo.survey;

import dev.mien.applications.geo.faces.Intake;
import dev.mien.applications.internal.dataset.NumberParser;
import dev.mien.core.internal.Preconditions;

/**
 * The part of a collection that its maps cover.
 *
 * @param intake the counts of the source photos and of the omissions
 * @param faces the number of faces, including those in suppressed cells
 * @param scale the spatial scale
 * @param minFaceCount the count below which a cell or a region is suppressed
 * @param counts the face count of each mapped cell
 */
public record Coverage(Intake intake, long faces, Scale scale, int minFaceCount, CellMap counts) {
    /** {@return the number of faces in mapped cells} */
    public long mappedFaceCount() {
        return Math.round(counts.summarize().getSum());
    }

    /**
     * Checks that at least one cell is mapped.
     *
     * @return this coverage
     * @throws IllegalArgumentException if no cell has {@code minFaceCount} faces
     */
    public Coverage requireMappedFaces() {
        Preconditions.checkArgument(
                mappedFaceCount() > 0,
                "No cell of %s degrees has the %d faces that a map requires, of %,d in total. Add faces, or increase"
                        + " the cell size",
                NumberParser.format(scale.cell()),
                minFaceCount,
                faces);
        return this;
    }
}
