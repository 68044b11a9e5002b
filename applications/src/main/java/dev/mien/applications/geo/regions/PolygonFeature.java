package dev.mien.applications.geo.regions;

import dev.mien.applications.internal.dataset.LabelNormalizer;
import java.util.List;
import java.util.Map;
import org.locationtech.jts.geom.Polygon;

/**
 * A GeoJSON feature with at least one polygon.
 *
 * @param ordinal the one-based index of the feature in its file
 * @param properties the primitive properties, by {@linkplain LabelNormalizer#toColumnName normalized name}
 */
record PolygonFeature(int ordinal, Map<String, String> properties, List<Polygon> polygons) {
    /** Returns the value of a property, or the empty string if it is missing. */
    String getProperty(String name) {
        return properties.getOrDefault(LabelNormalizer.toColumnName(name), "");
    }
}
