package dev.mien.applications.geo.faces;

import dev.mien.features.photo.Place;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A face with its location.
 *
 * @param place the location of the photo
 * @param photo the photo's id. Faces from one photo have correlated lighting, so permutation tests and classifiers
 *     sample one face per id
 * @param appearance the feature vectors
 * @param columns the attribute and region values by column name; unknown values are absent
 */
public record GeoFace(Place place, long photo, Appearance appearance, Map<String, String> columns) {
    /** Copies {@code columns}. */
    public GeoFace {
        columns = Map.copyOf(columns);
    }

    /** {@return a copy of the eigenface coefficients} */
    public float[] coefficients() {
        return appearance.values(Descriptor.PCA);
    }

    /**
     * Returns an attribute or region value.
     *
     * @param name the column name
     * @return the value, or empty if it is unknown
     */
    public Optional<String> column(String name) {
        return Optional.ofNullable(columns.get(name));
    }

    /**
     * Returns a copy at another location.
     *
     * @param location the new location
     * @return the relocated face
     */
    public GeoFace at(Place location) {
        return new GeoFace(location, photo, appearance, columns);
    }

    /**
     * Counts the values of a column.
     *
     * @param faces the faces to count
     * @param column the column name
     * @return the number of faces with each value
     */
    public static Map<String, Long> values(List<GeoFace> faces, String column) {
        return faces.stream()
                .flatMap(face -> face.column(column).stream())
                .collect(Collectors.groupingBy(value -> value, Collectors.counting()));
    }
}
