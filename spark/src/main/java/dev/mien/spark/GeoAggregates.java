package dev.mien.spark;

import dev.mien.applications.geo.GeoAnalysis;
import dev.mien.applications.geo.appearance.EigenfaceMap;
import dev.mien.applications.geo.appearance.LocalAverages;
import dev.mien.applications.geo.attributes.AttributeMaps;
import dev.mien.applications.geo.faces.GeoFaces;
import dev.mien.applications.geo.report.GeoReport;
import dev.mien.applications.geo.survey.Coverage;
import dev.mien.applications.geo.tags.TagStatistics;
import dev.mien.applications.internal.geo.CellAggregator;
import dev.mien.applications.internal.geo.CellMaps;
import dev.mien.applications.internal.geo.GeoOptions;
import dev.mien.core.internal.Preconditions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;

/**
 * The result of a {@link GeoAggregator}: geotagged faces that are persisted on the cluster, and the maps aggregated
 * from them. Each map is computed by its own Spark job. {@link #close()} unpersists the faces.
 */
public final class GeoAggregates implements AutoCloseable {
    private final JavaRDD<SerializedGeoFace> faces;
    private final CellAggregator cellAggregator;
    private final List<String> attributes;
    private final List<String> regions;
    private final List<TagStatistics> tags;

    GeoAggregates(
            JavaRDD<SerializedGeoFace> faces,
            CellAggregator cellAggregator,
            List<String> attributes,
            List<String> regions,
            List<TagStatistics> tags) {
        this.faces = faces;
        this.cellAggregator = cellAggregator;
        this.attributes = attributes;
        this.regions = regions;
        this.tags = tags;
    }

    /** {@return the scale, the face count of each cell, and the omissions, listing at most 1,000 skipped photos} */
    public Coverage coverage() {
        return cellAggregator.coverage();
    }

    /** {@return the local average face of each cell} */
    public LocalAverages localAverages() {
        return CellMaps.computeLocalAverages(cellAggregator);
    }

    /**
     * Maps the coefficients of the leading eigenfaces.
     *
     * @param count the maximum number of eigenfaces, at least 0
     * @return the eigenfaces by decreasing variance, each with the map of its coefficient
     */
    public List<EigenfaceMap> eigenfaces(int count) {
        return IntStream.range(0, cellAggregator.eigenfaces().count())
                .limit(count)
                .mapToObj(index -> CellMaps.mapEigenface(cellAggregator, index))
                .toList();
    }

    /**
     * Maps one attribute.
     *
     * @param name the name of an attribute column, or of a model's attribute
     * @return the attribute's maps
     * @throws IllegalArgumentException if there is no attribute with that name
     */
    public AttributeMaps attribute(String name) {
        Preconditions.checkArgument(
                attributes.contains(name), "\"%s\" is not one of the attributes %s", name, attributes);
        return CellMaps.mapAttribute(cellAggregator, name);
    }

    /** {@return the statistics of each tag that reaches the minimum photo and person counts} */
    public List<TagStatistics> tags() {
        return tags;
    }

    /** {@return a report builder with the coverage, local averages, attributes, eigenfaces and tags already added} */
    public GeoReport.Builder report() {
        GeoReport.Builder report = GeoReport.builder(coverage()).localAverages(localAverages());
        attributes.forEach(name -> report.attribute(attribute(name), List.of()));
        return report.eigenfaces(eigenfaces(GeoOptions.REPORT_EIGENFACE_COUNT)).tags(tags);
    }

    /**
     * Collects every face on the driver, which takes less than 1 KB per face.
     *
     * @return the faces, as input for the remaining analyses of {@link GeoAnalysis}
     */
    public GeoFaces collect() {
        List<SerializedGeoFace> collected = new ArrayList<>();
        faces.toLocalIterator().forEachRemaining(collected::add);
        collected.sort(Comparator.comparingLong(face -> face.id));
        return new GeoFaces(
                cellAggregator.eigenfaces(),
                collected.stream().map(SerializedGeoFace::toGeoFace).toList(),
                attributes,
                regions,
                coverage().intake(),
                tags);
    }

    @Override
    public void close() {
        faces.unpersist(false);
    }
}
