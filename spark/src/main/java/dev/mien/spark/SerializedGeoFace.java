package dev.mien.spark;

import dev.mien.applications.geo.faces.Appearance;
import dev.mien.applications.geo.faces.Eigenfaces;
import dev.mien.applications.geo.faces.GeoFace;
import dev.mien.applications.internal.dataset.NearDuplicateDetector;
import dev.mien.applications.internal.geo.GeoPersonFilter;
import dev.mien.applications.internal.geo.GeoPhotoResult;
import dev.mien.core.image.Image;
import dev.mien.core.internal.Seeds;
import dev.mien.core.math.LinearMap;
import dev.mien.core.math.SparseVector;
import dev.mien.features.photo.Place;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;

/** The serializable form of a geotagged face. It is a class because Kryo cannot serialize records. */
final class SerializedGeoFace implements Serializable {
    private static final long serialVersionUID = 1;
    private static final byte[] NO_PIXELS = {};

    /** A seeded hash of the photo's path and the face index, which gives a reproducible pseudo-random order. */
    final long id;

    final double latitude;
    final double longitude;
    final String person;
    final ArrayList<String> tags;
    private final long photoId;
    private final HashMap<String, String> columns;
    private final float[] embedding;
    private final byte[] thumbnail;
    private final byte[] maskedPixels;
    private final float[] coefficients;

    SerializedGeoFace(long photoId, int faceIndex, GeoPhotoResult.AcceptedFace extracted) {
        this.id = Seeds.derive(photoId, "face " + faceIndex);
        this.latitude = extracted.place().latitude();
        this.person = extracted.person().orElse("");
        this.longitude = extracted.place().longitude();
        this.photoId = photoId;
        this.columns = new HashMap<>(extracted.columns());
        this.tags = new ArrayList<>(extracted.tags());
        this.embedding = extracted.embedding().toArray();
        this.thumbnail = extracted.thumbnail().pixels();
        this.maskedPixels = extracted.descriptors().maskedPixels();
        this.coefficients = new float[0];
    }

    private SerializedGeoFace(SerializedGeoFace face, float[] embedding, byte[] thumbnail, float[] coefficients) {
        this.id = face.id;
        this.latitude = face.latitude;
        this.person = face.person;
        this.longitude = face.longitude;
        this.photoId = face.photoId;
        this.columns = face.columns;
        this.tags = face.tags;
        this.embedding = embedding;
        this.thumbnail = thumbnail;
        this.maskedPixels = NO_PIXELS;
        this.coefficients = coefficients;
    }

    /** Returns a copy without the 48 KB of masked pixels. */
    SerializedGeoFace withoutPixels() {
        return new SerializedGeoFace(this, embedding, thumbnail, coefficients);
    }

    /**
     * Returns a copy with the eigenface coefficients, and without the masked pixels, the embedding and the thumbnail.
     */
    SerializedGeoFace project(LinearMap projection) {
        return new SerializedGeoFace(this, new float[0], NO_PIXELS, projection.apply(SparseVector.of(toPixelVector())));
    }

    float[] toPixelVector() {
        return Eigenfaces.row(maskedPixels);
    }

    Image thumbnail() {
        return Image.gray(
                NearDuplicateDetector.THUMBNAIL_ALIGNER.width(),
                NearDuplicateDetector.THUMBNAIL_ALIGNER.height(),
                thumbnail);
    }

    GeoPersonFilter.Candidate toCandidate() {
        return new GeoPersonFilter.Candidate(
                new Place(latitude, longitude), !person.isEmpty(), SparseVector.of(embedding));
    }

    GeoFace toGeoFace() {
        return new GeoFace(new Place(latitude, longitude), photoId, Appearance.of(coefficients), columns);
    }
}
