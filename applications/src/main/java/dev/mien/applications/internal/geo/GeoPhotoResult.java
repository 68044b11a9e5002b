package dev.mien.applications.internal.geo;

import dev.mien.applications.dataset.Skipped;
import dev.mien.applications.geo.faces.Omission;
import dev.mien.applications.geo.photos.GeoPhoto;
import dev.mien.core.image.Face;
import dev.mien.core.image.Image;
import dev.mien.core.math.SparseVector;
import dev.mien.features.photo.Place;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The extraction result of one photo.
 *
 * @param detectedFaces all detected faces, including the omitted ones
 * @param omissions the reason for omitting the photo, or one reason per omitted face
 * @param skipped the error, if face detection did not run
 */
public record GeoPhotoResult(
        GeoPhoto photo,
        int width,
        int height,
        List<Face> detectedFaces,
        List<AcceptedFace> faces,
        List<Omission> omissions,
        Optional<Skipped> skipped) {
    /** A face that passed the filter. {@code embedding} has length 0 if no identity model is installed. */
    public record AcceptedFace(
            Place place,
            Optional<String> person,
            SparseVector embedding,
            Set<String> tags,
            Map<String, String> columns,
            Image thumbnail,
            RawDescriptors descriptors) {}

    /** Returns the result of a photo on which face detection did not run. */
    public static GeoPhotoResult skipped(GeoPhoto photo, Omission omission, String reason) {
        return new GeoPhotoResult(
                photo,
                0,
                0,
                List.of(),
                List.of(),
                List.of(omission),
                Optional.of(new Skipped(photo.file(), reason, omission == Omission.UNREADABLE)));
    }

    /** Adds the photo to the histograms of its tags, unless it was skipped. */
    public void addTo(TagHistograms tags) {
        if (skipped.isEmpty()) {
            tags.add(photo.tags(), width, height, detectedFaces);
        }
    }
}
