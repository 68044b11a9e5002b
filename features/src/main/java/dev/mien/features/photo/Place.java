package dev.mien.features.photo;

import dev.mien.core.internal.Preconditions;

/**
 * The geographic location at which a photo was taken.
 *
 * @param latitude degrees north of the equator, from -90 to 90
 * @param longitude degrees east of Greenwich, from -180 to 180
 */
public record Place(double latitude, double longitude) {
    /**
     * Validates the coordinates.
     *
     * @throws IllegalArgumentException if {@code latitude} or {@code longitude} is out of range
     */
    public Place {
        Preconditions.checkInRange("latitude", latitude, -90, 90);
        Preconditions.checkInRange("longitude", longitude, -180, 180);
    }
}
