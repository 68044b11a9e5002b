package dev.mien.applications.geo.sphere;

import dev.mien.core.internal.Preconditions;
import dev.mien.features.photo.Place;
import java.util.Collection;

/**
 * A geographic bounding box, in degrees.
 *
 * @param west the minimum longitude
 * @param south the minimum latitude
 * @param east the maximum longitude; above 180 if the box crosses the antimeridian
 * @param north the maximum latitude
 */
public record Extent(double west, double south, double east, double north) {
    /**
     * Computes the narrowest bounding box of some locations, which may cross the antimeridian.
     *
     * @param places the locations
     * @return the bounding box
     * @throws IllegalArgumentException if {@code places} is empty
     */
    public static Extent around(Collection<Place> places) {
        return around(places, 0);
    }

    /**
     * Computes the narrowest bounding box after trimming outliers.
     *
     * @param places the locations
     * @param trimFraction the fraction of the locations to ignore on each side, from 0 to 0.25
     * @return the bounding box
     * @throws IllegalArgumentException if {@code places} is empty or {@code trimFraction} is out of range
     */
    public static Extent around(Collection<Place> places, double trimFraction) {
        Preconditions.checkArgument(!places.isEmpty(), "places is empty; expected at least one location");
        double[] latitudes =
                places.stream().mapToDouble(Place::latitude).sorted().toArray();
        double[] longitudes =
                places.stream().mapToDouble(Place::longitude).sorted().toArray();
        int count = longitudes.length;
        int trimCount = (int) (Preconditions.checkInRange("trimFraction", trimFraction, 0, 0.25) * count);
        int retainedCount = count - 2 * trimCount;
        double west = 0;
        double width = Double.POSITIVE_INFINITY;
        for (int first = 0; first < count; first++) {
            int last = first + retainedCount - 1;
            double span = longitudes[last % count] + (last >= count ? 360 : 0) - longitudes[first];
            if (span < width) {
                west = longitudes[first];
                width = span;
            }
        }
        return new Extent(west, latitudes[trimCount], west + width, latitudes[count - 1 - trimCount]);
    }

    /**
     * Normalizes a longitude.
     *
     * @param longitude any finite angle, in degrees
     * @return the equivalent longitude in [-180, 180)
     */
    public static double wrapLongitude(double longitude) {
        return longitude - 360 * Math.floor((longitude + 180) / 360);
    }

    /** {@return the longitude span, in degrees} */
    public double width() {
        return east - west;
    }

    /** {@return the latitude span, in degrees} */
    public double height() {
        return north - south;
    }

    /** {@return the midpoint of the bounds} */
    public Place center() {
        return new Place((south + north) / 2, wrapLongitude((west + east) / 2));
    }
}
