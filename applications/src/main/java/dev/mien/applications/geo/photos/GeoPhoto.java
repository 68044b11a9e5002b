package dev.mien.applications.geo.photos;

import dev.mien.applications.internal.geo.GeoValueParser;
import dev.mien.features.photo.Geotag;
import dev.mien.features.photo.Place;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * One entry of a photo collection.
 *
 * @param file the image file
 * @param geotag the coordinates; if empty, they are read from the EXIF data
 * @param person the id of the subject, if known; only one face per person is used
 * @param tags the photo's tags
 * @param columns the subject's attributes and the photo's regions, by column name; unknown values are absent
 */
public record GeoPhoto(
        Path file, Optional<Geotag> geotag, Optional<String> person, Set<String> tags, Map<String, String> columns) {
    /** Copies {@code tags} and {@code columns}. */
    public GeoPhoto {
        tags = Set.copyOf(tags);
        columns = Map.copyOf(columns);
    }

    /**
     * Creates an entry without metadata, which is located by its EXIF data.
     *
     * @param file the image file
     * @return the entry
     */
    public static GeoPhoto of(Path file) {
        return new GeoPhoto(file, Optional.empty(), Optional.empty(), Set.of(), Map.of());
    }

    /**
     * Normalizes the text of a table cell.
     *
     * @param cell the raw text
     * @return the normalized value, or the empty string for a missing-value marker such as "n/a"
     */
    public static String value(String cell) {
        return GeoValueParser.DEFAULT.parse(cell).orElse("");
    }

    /**
     * Returns a copy with explicit coordinates.
     *
     * @param place the location of the photo
     * @return the located entry
     */
    public GeoPhoto at(Place place) {
        return new GeoPhoto(file, Optional.of(new Geotag(place.latitude(), place.longitude())), person, tags, columns);
    }
}
