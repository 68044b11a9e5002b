package dev.mien.applications.geo.survey;

import dev.mien.applications.geo.faces.GeoFace;
import dev.mien.applications.geo.regions.Regions;
import dev.mien.applications.internal.geo.math.KeyedVectorSums;
import dev.mien.core.batch.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An assignment of faces to named regions, by outline or by column value. Immutable. */
public final class Division {
    private final String name;
    private final @Nullable Regions outlines;

    private Division(String name, @Nullable Regions outlines) {
        this.name = name;
        this.outlines = outlines;
    }

    /**
     * Creates a division by point-in-polygon lookup of each face's location.
     *
     * @param outlines the named outlines
     * @return the division
     */
    public static Division of(Regions outlines) {
        return new Division(outlines.name(), outlines);
    }

    /**
     * Creates a division by the value of a column.
     *
     * @param name the column name
     * @return the division
     */
    public static Division column(String name) {
        return new Division(name, null);
    }

    /** {@return the kind of region, such as "country"} */
    public String name() {
        return name;
    }

    /** {@return the outlines, or empty for a division by column} */
    public Optional<Regions> outlines() {
        return Optional.ofNullable(outlines);
    }

    /**
     * Finds the region of a face.
     *
     * @param face the face
     * @return the region name, or empty if the face is in no region
     */
    public Optional<String> findRegion(GeoFace face) {
        return outlines == null ? face.column(name) : outlines.at(face.place());
    }

    /**
     * Groups faces by region, preserving their order.
     *
     * @param faces the faces
     * @param minFaceCount the count below which a region is omitted
     * @param batch the executor and progress listener
     * @return a new map of the faces by region name
     */
    public SortedMap<String, List<GeoFace>> groupFaces(List<GeoFace> faces, int minFaceCount, Batch batch) {
        SortedMap<String, List<GeoFace>> regions = new TreeMap<>();
        batch.run(
                "Grouping faces by " + name,
                KeyedVectorSums.splitIntoChunks(faces),
                chunk -> chunk.stream().map(this::findRegion).toList(),
                outcome -> {
                    for (int i = 0; i < outcome.item().size(); i++) {
                        GeoFace face = outcome.item().get(i);
                        outcome.value()
                                .get(i)
                                .ifPresent(region -> regions.computeIfAbsent(region, unused -> new ArrayList<>())
                                        .add(face));
                    }
                });
        regions.values().removeIf(members -> members.size() < minFaceCount);
        return regions;
    }

    @Override
    public String toString() {
        return "Division[" + name + "]";
    }
}
