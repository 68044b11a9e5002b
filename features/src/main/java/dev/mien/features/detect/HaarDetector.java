package dev.mien.features.detect;

import dev.mien.core.image.Face;
import dev.mien.core.store.Codec;
import dev.mien.features.internal.haar.HaarSearch;
import dev.mien.features.photo.Photo;
import java.util.List;

/** Reports a face wherever the Haar cascade accepts enough neighboring windows. */
record HaarDetector(double smallestFace) implements FaceDetector {
    static final Codec<HaarDetector> CODEC = Codec.of(
            "haar-detector",
            HaarDetector.class,
            (detector, out) -> out.number("smallestFace", detector.smallestFace),
            in -> new HaarDetector(in.has("smallestFace") ? in.number("smallestFace") : SMALLEST_FACE));

    /**
     * The minimum number of accepted windows, which maps to a confidence of 0.5. A face has about 30, and a false
     * positive rarely has more than 10.
     */
    private static final double MIN_SUPPORT = 12;

    HaarDetector {
        Detections.checkSmallestFace(smallestFace);
    }

    @Override
    public FaceDetector withSmallestFace(double fraction) {
        return new HaarDetector(fraction);
    }

    @Override
    public List<Face> detect(Photo photo) {
        List<Face> faces = HaarSearch.findWindows(photo, Detections.computeMinFaceWidth(photo, smallestFace)).stream()
                .filter(window -> window.support() >= MIN_SUPPORT)
                .map(window -> new Face(
                        window.box(), window.estimateEyes(), window.support() / (window.support() + MIN_SUPPORT)))
                .toList();
        return Detections.suppressNonMaxima(faces, photo);
    }
}
