package dev.mien.applications.internal;

import dev.mien.core.image.Box;
import dev.mien.core.image.Face;
import dev.mien.features.FacePipeline;
import dev.mien.features.detect.FaceDetector;
import dev.mien.features.photo.Photo;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Maps a face from one detector, the source, to the face that a pipeline's aligner received in training. Thread-safe.
 */
public final class FaceResolver {
    private final FaceDetector source;

    /** Callers pass one face at a time. This cache makes each detector run once per photo, whatever the face count. */
    private final Map<Photo, Map<FaceDetector, List<Face>>> detectionsByPhoto =
            Collections.synchronizedMap(new WeakHashMap<>());

    /** Creates a resolver of the faces of {@code source}. */
    public FaceResolver(FaceDetector source) {
        this.source = source;
    }

    /**
     * Returns whether the source's faces suit the pipeline unchanged. Eyes and landmarks mean the same for every
     * detector, but a detector without a locator may have given its aligner no landmarks in training.
     */
    public boolean isCompatible(FacePipeline pipeline) {
        return pipeline.detector().equals(source)
                || switch (pipeline.aligner().input()) {
                    case EYES -> true;
                    case LANDMARKS -> pipeline.detector().locator().isPresent();
                    case BOX -> false;
                };
    }

    /**
     * Returns the pipeline's equivalent of a detected or {@linkplain FacePipeline#cropped cropped} face. It is empty if
     * the aligner requires a bounding box and the pipeline's detector misses the face.
     */
    public Optional<Face> resolveFace(FacePipeline pipeline, Photo photo, Face face) {
        if (isCompatible(pipeline)) {
            return Optional.of(face);
        }
        // The box of a detected close-up can be the whole photo too, so the box alone does not identify a crop.
        if (face.box().equals(new Box(0, 0, photo.width(), photo.height()))) {
            Face cropped = pipeline.cropped(photo);
            if (face.equals(cropped)
                    || face.equals(withDetector(pipeline, source).cropped(photo))) {
                return Optional.of(cropped);
            }
        }
        List<Face> detections = detectionsByPhoto
                .computeIfAbsent(photo, unused -> new ConcurrentHashMap<>())
                .computeIfAbsent(pipeline.detector(), detector -> detector.detect(photo));
        return detections.contains(face)
                ? Optional.of(face)
                : withDetector(pipeline, unused -> detections).locateFace(photo, face.eyes());
    }

    private static FacePipeline withDetector(FacePipeline pipeline, FaceDetector detector) {
        return pipeline.toBuilder().detector(detector).build();
    }
}
