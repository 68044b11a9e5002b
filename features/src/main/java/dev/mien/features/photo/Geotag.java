package dev.mien.features.photo;

import java.util.Optional;

/**
 * Geographic coordinates as recorded by a camera or a person. Unlike a {@link Place}, they are not validated.
 *
 * @param latitude degrees north of the equator
 * @param longitude degrees east of Greenwich
 */
public record Geotag(double latitude, double longitude) {
    /** {@return whether the coordinates are (0, 0), which cameras write when they have no GPS fix} */
    public boolean isZero() {
        return latitude == 0 && longitude == 0;
    }

    /** {@return the validated location; empty if the coordinates are {@linkplain #isZero zero} or out of range} */
    public Optional<Place> place() {
        return !isZero() && Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180
                ? Optional.of(new Place(latitude, longitude))
                : Optional.empty();
    }
}
