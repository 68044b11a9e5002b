package dev.mien.applications.geo.faces;

import dev.mien.applications.geo.tags.TagStatistics;
import dev.mien.applications.internal.dataset.LabelNormalizer;
import dev.mien.applications.internal.geo.math.UnitVector3;
import dev.mien.core.internal.Preconditions;
import dev.mien.features.photo.Place;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;

/**
 * An immutable collection of geotagged faces, with one face per person. A face takes about 1 KB.
 *
 * @param eigenfaces the basis of the faces' coefficients
 * @param faces the faces, at least one
 * @param attributes the names of the columns that describe a face
 * @param regions the names of the columns that assign a face to a region
 * @param intake the counts of the source photos and of the omissions
 * @param tags the tag statistics of the source photos
 */
public record GeoFaces(
        Eigenfaces eigenfaces,
        List<GeoFace> faces,
        List<String> attributes,
        List<String> regions,
        Intake intake,
        List<TagStatistics> tags) {
    /**
     * Copies and validates the components.
     *
     * @throws IllegalArgumentException if {@code faces} is empty, a descriptor's dimension differs between faces, or
     *     the coefficient count differs from {@code eigenfaces.count()}
     */
    public GeoFaces {
        faces = List.copyOf(faces);
        attributes = List.copyOf(attributes);
        regions = List.copyOf(regions);
        tags = List.copyOf(tags);
        Preconditions.checkArgument(!faces.isEmpty(), "faces is empty; expected at least one face");
        for (Descriptor descriptor : Descriptor.values()) {
            int dimension = descriptor == Descriptor.PCA
                    ? eigenfaces.count()
                    : faces.get(0).appearance().dimension(descriptor);
            faces.stream()
                    .mapToInt(face -> face.appearance().dimension(descriptor))
                    .filter(actual -> actual != dimension)
                    .findFirst()
                    .ifPresent(actual -> {
                        throw new IllegalArgumentException(
                                "A face has " + descriptor + " dimension " + actual + "; expected " + dimension);
                    });
        }
    }

    /**
     * Creates a collection from precomputed faces, with no attribute or region columns.
     *
     * @param eigenfaces the basis of the faces' coefficients
     * @param faces the faces, at least one
     * @return the collection
     * @throws IllegalArgumentException if {@code faces} is empty or has inconsistent dimensions
     */
    public static GeoFaces of(Eigenfaces eigenfaces, List<GeoFace> faces) {
        Intake intake =
                new Intake(faces.stream().mapToLong(GeoFace::photo).distinct().count(), Map.of(), List.of());
        return new GeoFaces(eigenfaces, faces, List.of(), List.of(), intake, List.of());
    }

    /**
     * Returns a copy with other attribute columns.
     *
     * @param columns the column names that replace {@link #attributes()}
     * @return the new collection
     */
    public GeoFaces withAttributes(List<String> columns) {
        return new GeoFaces(eigenfaces, faces, columns, regions, intake, tags);
    }

    /**
     * Returns a copy with other region columns.
     *
     * @param columns the column names that replace {@link #regions()}
     * @return the new collection
     */
    public GeoFaces withRegions(List<String> columns) {
        return new GeoFaces(eigenfaces, faces, attributes, columns, intake, tags);
    }

    /**
     * Returns a copy with other faces from the same photos.
     *
     * @param newFaces the faces that replace {@link #faces()}
     * @return the new collection
     * @throws IllegalArgumentException if {@code newFaces} is empty or has inconsistent dimensions
     */
    public GeoFaces withFaces(List<GeoFace> newFaces) {
        return new GeoFaces(eigenfaces, newFaces, attributes, regions, intake, tags);
    }

    /**
     * Selects faces by a predicate.
     *
     * @param predicate true for the faces to keep
     * @return the matching faces
     * @throws IllegalArgumentException if no face matches
     */
    public GeoFaces filter(Predicate<GeoFace> predicate) {
        return withFaces(faces.stream().filter(predicate).toList());
    }

    /**
     * Selects the faces near a location.
     *
     * @param center the center of the area
     * @param radiusDegrees the great-circle radius in degrees, such as 0.3 for a city
     * @return the faces within the radius
     * @throws IllegalArgumentException if there is no such face
     */
    public GeoFaces around(Place center, double radiusDegrees) {
        UnitVector3 centerVector = UnitVector3.of(center);
        return filter(face -> centerVector.angleDegreesTo(UnitVector3.of(face.place())) <= radiusDegrees);
    }

    /**
     * Resolves an attribute name.
     *
     * @param header the attribute's name, or its column header as spelled in the CSV file
     * @return the matching element of {@link #attributes()}
     * @throws IllegalArgumentException if there is no such attribute
     */
    public String attribute(String header) {
        String name = attributes.contains(header) ? header : LabelNormalizer.toColumnName(header);
        Preconditions.checkArgument(
                attributes.contains(name), "\"%s\" is not one of the attributes %s", header, attributes);
        return name;
    }

    /** {@return the descriptors that the faces have, in declaration order} */
    public List<Descriptor> descriptors() {
        return Arrays.stream(Descriptor.values())
                .filter(descriptor -> faces.get(0).appearance().dimension(descriptor) > 0)
                .toList();
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%,d faces from %s", faces.size(), intake);
    }
}
