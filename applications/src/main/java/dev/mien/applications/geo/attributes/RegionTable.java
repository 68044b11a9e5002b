package dev.mien.applications.geo.attributes;

import dev.mien.applications.geo.faces.GeoFace;
import dev.mien.applications.geo.faces.GeoFaces;
import dev.mien.applications.geo.survey.Division;
import dev.mien.applications.internal.geo.math.KeyedVectorSums;
import dev.mien.applications.names.AverageFaces;
import dev.mien.core.batch.Batch;
import dev.mien.core.internal.Preconditions;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** The faces of a collection, grouped by region. Regions below the minimum face count are suppressed. Immutable. */
public final class RegionTable {
    private final GeoFaces collection;
    private final Division division;
    private final int minFaceCount;
    private final long seed;
    private final SortedMap<String, List<GeoFace>> facesByRegion;

    /**
     * Groups the faces. Most callers use {@link dev.mien.applications.geo.GeoAnalysis#by} instead.
     *
     * @param collection the faces
     * @param division the assignment of faces to regions
     * @param minFaceCount the count below which a region or an attribute value is suppressed, at least 20
     * @param seed the seed of the permutation tests
     * @param batch the executor and progress listener
     * @throws IllegalArgumentException if {@code minFaceCount} is below 20
     */
    public RegionTable(GeoFaces collection, Division division, int minFaceCount, long seed, Batch batch) {
        this.collection = collection;
        this.division = division;
        this.minFaceCount = Preconditions.checkAtLeast("minFaceCount", minFaceCount, AverageFaces.MIN_PEOPLE);
        this.seed = seed;
        this.facesByRegion = division.groupFaces(collection.faces(), minFaceCount, batch);
    }

    /** {@return the division that defines the regions} */
    public Division division() {
        return division;
    }

    /** {@return a new map of the face count by region name} */
    public SortedMap<String, Integer> counts() {
        SortedMap<String, Integer> counts = new TreeMap<>();
        facesByRegion.forEach((region, members) -> counts.put(region, members.size()));
        return counts;
    }

    /**
     * Aggregates an attribute by region.
     *
     * @param name one of {@link GeoFaces#attributes()}, or its column header
     * @return the value fractions or the mean of each region
     * @throws IllegalArgumentException if the faces have no such attribute
     */
    public RegionShares shares(String name) {
        List<GeoFace> faces =
                facesByRegion.values().stream().flatMap(List::stream).toList();
        String column = collection.attribute(name);
        GeoAttribute attribute = GeoAttribute.of(column, GeoFace.values(faces, column), minFaceCount);
        KeyedVectorSums<String> sums = new KeyedVectorSums<>(attribute.length());
        facesByRegion.forEach((region, members) -> members.forEach(face ->
                attribute.row(face).ifPresent(row -> sums.getOrCreate(region).add(1, row))));
        return new RegionShares(
                division,
                attribute,
                sums.filterByMinWeight(0),
                minFaceCount,
                attribute.testGroupDifference(faces, division::findRegion, seed));
    }

    @Override
    public String toString() {
        return "RegionTable[division=" + division.name() + ", regions=" + facesByRegion.size() + "]";
    }
}
