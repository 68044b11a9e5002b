package dev.mien.applications.geo.photos;

import dev.mien.applications.dataset.DatasetException;
import dev.mien.applications.dataset.PhotoFiles;
import dev.mien.applications.dataset.Skipped;
import dev.mien.applications.internal.dataset.LabelNormalizer;
import dev.mien.core.internal.Preconditions;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * An immutable list of geotagged photos. The image files are not opened until extraction.
 *
 * @param photos the entries
 * @param attributes the names of the columns that describe a photo's subject
 * @param regions the names of the columns that assign a photo to a region
 * @param skipped the excluded rows, each with its reason
 */
public record GeoPhotos(List<GeoPhoto> photos, List<String> attributes, List<String> regions, List<Skipped> skipped) {
    /** Copies the lists. */
    public GeoPhotos {
        photos = List.copyOf(photos);
        attributes = List.copyOf(attributes);
        regions = List.copyOf(regions);
        skipped = List.copyOf(skipped);
    }

    /**
     * Creates a list with no attribute or region columns.
     *
     * @param photos the entries
     * @return the list
     */
    public static GeoPhotos of(List<GeoPhoto> photos) {
        return new GeoPhotos(photos, List.of(), List.of(), List.of());
    }

    /**
     * Lists the photos in a directory, recursively. They are located by their EXIF data.
     *
     * @param directory the root directory
     * @return the list
     * @throws DatasetException if the directory is unreadable or contains no photos
     */
    public static GeoPhotos folder(Path directory) throws DatasetException {
        List<Path> files = PhotoFiles.listPhotos(directory);
        if (files.isEmpty()) {
            throw new DatasetException(directory + " contains no photos");
        }
        return of(files.stream().map(GeoPhoto::of).toList());
    }

    /**
     * Reads a CSV file with a {@code file} column, and optionally {@code latitude}, {@code longitude}, {@code person}
     * and {@code tags}. A column such as {@code GPSLatitudeRef} gives the hemisphere of its coordinate. Columns named
     * region, country, state, province, county, district or city become regions. Other columns become attributes if
     * they are numeric or have 2 to 12 distinct values.
     *
     * @param file the CSV file
     * @return the list
     * @throws DatasetException if the file is unreadable or malformed, or lists no photo
     */
    public static GeoPhotos csv(Path file) throws DatasetException {
        return GeoCsvReader.read(file, GeoCsvReader.TAG_COLUMNS);
    }

    /**
     * Reads a CSV file as {@link #csv(Path)} does, with a custom tag column.
     *
     * @param file the CSV file
     * @param tagColumn the column of tags, which are separated by commas, semicolons or vertical bars
     * @return the list
     * @throws DatasetException if the file is unreadable or malformed, or has no tags in {@code tagColumn}
     */
    public static GeoPhotos csv(Path file, String tagColumn) throws DatasetException {
        GeoPhotos table = GeoCsvReader.read(file, List.of(LabelNormalizer.toColumnName(tagColumn)));
        if (table.photos.stream().allMatch(photo -> photo.tags().isEmpty())) {
            throw new DatasetException(file + " has no tags in column \"" + tagColumn + "\"");
        }
        return table;
    }

    /**
     * Returns a copy with exactly these attribute columns, which are removed from the regions.
     *
     * @param columns the column names or headers
     * @return the new list
     * @throws IllegalArgumentException if no photo has a value in one of the columns
     */
    public GeoPhotos withAttributes(List<String> columns) {
        List<String> names = resolveColumns(columns);
        return new GeoPhotos(photos, names, removeAll(regions, names), skipped);
    }

    /**
     * Returns a copy with exactly these region columns, which are removed from the attributes.
     *
     * @param columns the column names or headers
     * @return the new list
     * @throws IllegalArgumentException if no photo has a value in one of the columns
     */
    public GeoPhotos withRegions(List<String> columns) {
        List<String> names = resolveColumns(columns);
        return new GeoPhotos(photos, removeAll(attributes, names), names, skipped);
    }

    @Override
    public String toString() {
        return "GeoPhotos[photos=" + photos.size() + ", attributes=" + attributes + ", regions=" + regions
                + ", skipped=" + skipped.size() + "]";
    }

    private static List<String> removeAll(List<String> names, List<String> excluded) {
        return names.stream().filter(name -> !excluded.contains(name)).toList();
    }

    private List<String> resolveColumns(List<String> headers) {
        Set<String> available = photos.stream()
                .flatMap(photo -> photo.columns().keySet().stream())
                .collect(Collectors.toCollection(TreeSet::new));
        List<String> names = headers.stream()
                .map(header -> available.contains(header) ? header : LabelNormalizer.toColumnName(header))
                .distinct()
                .toList();
        names.forEach(name -> Preconditions.checkArgument(
                available.contains(name), "No photo has a column \"%s\"; expected one of %s", name, available));
        return names;
    }
}
