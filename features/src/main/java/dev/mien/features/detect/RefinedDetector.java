package dev.mien.features.detect;

import dev.mien.core.image.Face;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.store.Codec;
import dev.mien.features.internal.Closeables;
import dev.mien.features.locate.LandmarkLocator;
import dev.mien.features.photo.Photo;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Refines another detector's landmarks with a locator. A face's confidence is the maximum of the two confidences. */
record RefinedDetector(FaceDetector detector, LandmarkLocator landmarkLocator, double minConfidence)
        implements FaceDetector, AutoCloseable {
    static final Codec<RefinedDetector> CODEC = Codec.of(
            "refined-detector",
            RefinedDetector.class,
            (refined, out) -> out.part("detector", refined.detector)
                    .part("locator", refined.landmarkLocator)
                    .number("leastConfidence", refined.minConfidence),
            in -> new RefinedDetector(
                    in.part("detector", FaceDetector.class),
                    in.part("locator", LandmarkLocator.class),
                    in.number("leastConfidence")));

    RefinedDetector {
        Preconditions.checkInRange("minConfidence", minConfidence, 0, 1);
    }

    @Override
    public FaceDetector withSmallestFace(double fraction) {
        return new RefinedDetector(detector.withSmallestFace(fraction), landmarkLocator, minConfidence);
    }

    @Override
    public List<Face> detect(Photo photo) {
        List<Face> faces = new ArrayList<>();
        for (Face initial : detector.detect(photo)) {
            Face face = landmarkLocator.refine(photo, initial);
            if (face.confidence() >= minConfidence) {
                double confidence = Math.max(initial.confidence(), face.confidence());
                faces.add(new Face(face.box(), face.eyes(), confidence, face.landmarks()));
            }
        }
        return List.copyOf(faces);
    }

    @Override
    public Optional<LandmarkLocator> locator() {
        return Optional.of(landmarkLocator);
    }

    @Override
    public void close() {
        Closeables.closeAll(List.of(detector));
    }
}
