package dev.mien.features.detect;

import dev.mien.core.image.Face;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.store.Codec;
import dev.mien.features.locate.LandmarkLocator;
import dev.mien.features.photo.Photo;
import java.util.List;
import java.util.Optional;

/** Searches the photo with a landmark locator, applies non-maximum suppression, and refines each detection. */
record LocatorDetector(LandmarkLocator landmarkLocator, double smallestFace, double minConfidence)
        implements FaceDetector {
    static final double DEFAULT_MIN_CONFIDENCE = 0.8;

    static final Codec<LocatorDetector> CODEC = Codec.of(
            "locator-detector",
            LocatorDetector.class,
            (detector, out) -> out.part("locator", detector.landmarkLocator)
                    .number("smallestFace", detector.smallestFace)
                    .number("leastConfidence", detector.minConfidence),
            in -> new LocatorDetector(
                    in.part("locator", LandmarkLocator.class),
                    in.number("smallestFace"),
                    in.number("leastConfidence")));

    LocatorDetector {
        Detections.checkSmallestFace(smallestFace);
        Preconditions.checkInRange("minConfidence", minConfidence, 0, 1);
    }

    @Override
    public FaceDetector withSmallestFace(double fraction) {
        return new LocatorDetector(landmarkLocator, fraction, minConfidence);
    }

    @Override
    public List<Face> detect(Photo photo) {
        List<Face> candidates = landmarkLocator.search(photo, Detections.computeMinFaceWidth(photo, smallestFace));
        return Detections.suppressNonMaxima(candidates, photo).stream()
                .filter(face -> face.confidence() >= minConfidence / 2)
                .map(face -> landmarkLocator.refine(photo, face))
                .filter(face -> face.confidence() >= minConfidence)
                .toList();
    }

    @Override
    public Optional<LandmarkLocator> locator() {
        return Optional.of(landmarkLocator);
    }
}
