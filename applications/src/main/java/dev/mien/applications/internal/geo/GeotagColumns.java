package dev.mien.applications.internal.geo;

import dev.mien.applications.dataset.DatasetException;
import dev.mien.applications.internal.dataset.CsvTable;
import dev.mien.applications.internal.dataset.LabelNormalizer;
import dev.mien.features.photo.Geotag;
import java.io.Serializable;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The columns that hold the coordinates of a CSV file or a DataFrame. The name of an absent column is the empty string.
 */
public record GeotagColumns(String latitude, String latitudeHemisphere, String longitude, String longitudeHemisphere)
        implements Serializable {
    // The patterns match a column key: see toKey.
    private static final String PREFIX = "(exif|xmp|composite|gps|decimal){0,3}";
    private static final String HEMISPHERE_SUFFIX = "(ref|reference|hemisphere|dir|direction)";
    private static final String UNIT_SUFFIX = "(deg|degrees|dd)?";

    private static final Pattern LATITUDE_PATTERN = Pattern.compile(PREFIX + "lat(itude)?" + UNIT_SUFFIX);
    private static final Pattern LONGITUDE_PATTERN = Pattern.compile(PREFIX + "(lon|lng|long|longitude)" + UNIT_SUFFIX);
    private static final Pattern LATITUDE_HEMISPHERE_PATTERN =
            Pattern.compile(PREFIX + "lat(itude)?(ns|" + HEMISPHERE_SUFFIX + ")");
    private static final Pattern LONGITUDE_HEMISPHERE_PATTERN =
            Pattern.compile(PREFIX + "(lon|lng|long|longitude)(ew|" + HEMISPHERE_SUFFIX + ")");

    /** Selects the columns by name. Of several coordinate columns, one without a prefix such as "GPS" is preferred. */
    public static GeotagColumns select(Collection<String> columns) {
        List<String> latitudes = findMatches(columns, LATITUDE_PATTERN);
        List<String> longitudes = findMatches(columns, LONGITUDE_PATTERN);
        return new GeotagColumns(
                latitudes.stream().findFirst().orElse(""),
                selectHemisphere(latitudes, findMatches(columns, LATITUDE_HEMISPHERE_PATTERN)),
                longitudes.stream().findFirst().orElse(""),
                selectHemisphere(longitudes, findMatches(columns, LONGITUDE_HEMISPHERE_PATTERN)));
    }

    /** Tests whether {@code column} names a coordinate or its hemisphere, even if another column is selected. */
    public static boolean isGeotagColumn(String column) {
        return Stream.of(LATITUDE_PATTERN, LONGITUDE_PATTERN, LATITUDE_HEMISPHERE_PATTERN, LONGITUDE_HEMISPHERE_PATTERN)
                .anyMatch(pattern -> pattern.matcher(toKey(column)).matches());
    }

    /** Tests whether exactly one of the two coordinate columns is absent. */
    public boolean isIncomplete() {
        return latitude.isEmpty() != longitude.isEmpty();
    }

    /** Returns the names of the columns that are present. */
    public List<String> listNames() {
        return Stream.of(latitude, latitudeHemisphere, longitude, longitudeHemisphere)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    /** Returns the coordinates of {@code row}, or empty if either one is missing. */
    public Optional<Geotag> parseGeotag(CsvTable.Row row) throws DatasetException {
        OptionalDouble north = CoordinateParser.LATITUDE.parseCoordinate(row, latitude, latitudeHemisphere);
        OptionalDouble east = CoordinateParser.LONGITUDE.parseCoordinate(row, longitude, longitudeHemisphere);
        return north.isPresent() && east.isPresent()
                ? Optional.of(new Geotag(north.getAsDouble(), east.getAsDouble()))
                : Optional.empty();
    }

    private static List<String> findMatches(Collection<String> columns, Pattern pattern) {
        return columns.stream()
                .filter(column -> pattern.matcher(toKey(column)).matches())
                .sorted(Comparator.comparing((String column) -> !toKey(column).startsWith("l"))
                        .thenComparing(Comparator.naturalOrder()))
                .toList();
    }

    /** If there are several coordinate columns, a hemisphere column applies only to the one whose name it extends. */
    private static String selectHemisphere(List<String> coordinateColumns, List<String> hemisphereColumns) {
        return hemisphereColumns.stream()
                .filter(column -> coordinateColumns.size() == 1
                        || (!coordinateColumns.isEmpty() && toKey(column).startsWith(toKey(coordinateColumns.get(0)))))
                .findFirst()
                .orElse("");
    }

    /** Reduces a name to its lower-case letters and digits, so that "EXIF:GPS Latitude" is "exifgpslatitude". */
    private static String toKey(String column) {
        return LabelNormalizer.toKey(column).replaceAll("[^\\p{L}\\p{N}]", "");
    }
}
