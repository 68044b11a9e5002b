package dev.mien.applications.internal.geo.math;

import dev.mien.features.photo.Place;

/** A unit vector in Earth-centered coordinates: a location on the sphere, or a tangent direction. */
public record UnitVector3(double x, double y, double z) {
    /** Returns the position vector of {@code place}. */
    public static UnitVector3 of(Place place) {
        double latitude = Math.toRadians(place.latitude());
        double longitude = Math.toRadians(place.longitude());
        return new UnitVector3(
                Math.cos(latitude) * Math.cos(longitude), Math.cos(latitude) * Math.sin(longitude), Math.sin(latitude));
    }

    /** Returns the eastward tangent at {@code place}. */
    public static UnitVector3 eastAt(Place place) {
        double longitude = Math.toRadians(place.longitude());
        return new UnitVector3(-Math.sin(longitude), Math.cos(longitude), 0);
    }

    /** Returns the northward tangent at {@code place}. */
    public static UnitVector3 northAt(Place place) {
        UnitVector3 up = of(place);
        UnitVector3 east = eastAt(place);
        return new UnitVector3(-up.z * east.y, up.z * east.x, up.x * east.y - up.y * east.x);
    }

    /** Returns the dot product, which is the cosine of the angle between the vectors. */
    public double dot(UnitVector3 other) {
        return x * other.x + y * other.y + z * other.z;
    }

    /** Returns the angle in degrees, which is the great-circle distance between two position vectors. */
    public double angleDegreesTo(UnitVector3 other) {
        return chordToDegrees(squaredChordTo(other));
    }

    double squaredChordTo(UnitVector3 other) {
        return (x - other.x) * (x - other.x) + (y - other.y) * (y - other.y) + (z - other.z) * (z - other.z);
    }

    private static double chordToDegrees(double squaredChord) {
        return Math.toDegrees(2 * Math.asin(Math.min(1, Math.sqrt(squaredChord) / 2)));
    }

    double component(int axis) {
        return axis == 0 ? x : axis == 1 ? y : z;
    }
}
