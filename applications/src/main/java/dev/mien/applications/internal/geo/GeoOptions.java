package dev.mien.applications.internal.geo;

import dev.mien.applications.geo.survey.Scale;
import dev.mien.applications.names.AverageFaces;
import dev.mien.core.internal.Preconditions;
import dev.mien.features.photo.Place;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The options of geo extraction and analysis, with their defaults and validation. The public builders, on one machine
 * and on Spark, each hold an instance and expose the options that apply to them.
 *
 * @param cropped whether each photo is a tight crop of one face, so that detection is skipped
 * @param basisFaceCount the number of faces that the PCA bases are fitted to
 * @param scale the spatial scale, or null to fit it to the face locations
 * @param minFaceCount the suppression threshold of cells, regions, clusters, tags and attribute values
 * @param seed the root seed of all sampling and training
 */
public record GeoOptions(
        boolean cropped, int basisFaceCount, @Nullable Scale scale, int minFaceCount, long seed)
        implements Serializable {
    /** The number of photos that train the default frontal filter. */
    public static final int FILTER_TRAINING_PHOTO_COUNT = 400;

    /** The number of eigenfaces that a complete report maps. */
    public static final int REPORT_EIGENFACE_COUNT = 3;

    /** Detection enabled, 3,000 basis faces, a fitted scale, a threshold of 20 faces and seed 0. */
    public static final GeoOptions DEFAULTS = new GeoOptions(false, 3000, null, AverageFaces.MIN_PEOPLE, 0);

    private static final int MIN_BASIS_FACE_COUNT = 100;

    /** Validates the options. Messages use the names of the public builder methods. */
    public GeoOptions {
        Preconditions.checkAtLeast("basisFaces", basisFaceCount, MIN_BASIS_FACE_COUNT);
        Preconditions.checkAtLeast("minFaces", minFaceCount, AverageFaces.MIN_PEOPLE);
    }

    /** Returns a copy with the given {@code cropped}. */
    public GeoOptions withCropped(boolean value) {
        return new GeoOptions(value, basisFaceCount, scale, minFaceCount, seed);
    }

    /** Returns a copy with the given {@code basisFaceCount}. */
    public GeoOptions withBasisFaceCount(int value) {
        return new GeoOptions(cropped, value, scale, minFaceCount, seed);
    }

    /** Returns a copy with the given {@code scale}. */
    public GeoOptions withScale(Scale value) {
        return new GeoOptions(cropped, basisFaceCount, Objects.requireNonNull(value, "scale"), minFaceCount, seed);
    }

    /** Returns a copy with the given {@code minFaceCount}. */
    public GeoOptions withMinFaceCount(int value) {
        return new GeoOptions(cropped, basisFaceCount, scale, value, seed);
    }

    /** Returns a copy with the given {@code seed}. */
    public GeoOptions withSeed(long value) {
        return new GeoOptions(cropped, basisFaceCount, scale, minFaceCount, value);
    }

    /** Returns the configured scale, or fits one. {@code locations} is evaluated only in the second case. */
    public Scale resolveScale(Supplier<List<Place>> locations) {
        return scale != null ? scale : Scale.fit(locations.get(), minFaceCount);
    }
}
