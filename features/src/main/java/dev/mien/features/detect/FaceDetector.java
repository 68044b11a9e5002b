package dev.mien.features.detect;

import dev.mien.core.image.Face;
import dev.mien.core.store.Codecs;
import dev.mien.features.locate.LandmarkLocator;
import dev.mien.features.photo.Photo;
import java.util.List;
import java.util.Optional;

/** Detects the faces in a photo. Implementations must be thread-safe. */
@FunctionalInterface
public interface FaceDetector {
    /** The default minimum face width of the built-in detectors, as a fraction of the photo's longer side. */
    double SMALLEST_FACE = 0.0125;

    /**
     * Returns a Haar cascade (Viola-Jones) detector of frontal faces, which requires no model file or download. It does
     * not locate the eyes; it reports their mean positions relative to the bounding box.
     *
     * @return a detector with a minimum face width of {@link #SMALLEST_FACE}
     */
    static FaceDetector haar() {
        return haar(SMALLEST_FACE);
    }

    /**
     * Returns the detector of {@link #haar()} with the given minimum face width. Halving the width quadruples the
     * detection time.
     *
     * @param smallestFace the minimum face width as a fraction of the photo's longer side, in [0.002, 1]; faces
     *     narrower than 20 pixels are never searched for
     * @return the detector
     * @throws IllegalArgumentException if {@code smallestFace} is out of range
     */
    static FaceDetector haar(double smallestFace) {
        return new HaarDetector(smallestFace);
    }

    /**
     * Returns a detector that uses only a landmark locator, and reports five landmarks per face.
     *
     * @param locator the trained locator
     * @return a detector with a minimum face width of {@link #SMALLEST_FACE} and a confidence threshold of 0.8
     */
    static FaceDetector of(LandmarkLocator locator) {
        return of(locator, SMALLEST_FACE, LocatorDetector.DEFAULT_MIN_CONFIDENCE);
    }

    /**
     * Returns the detector of {@link #of(LandmarkLocator)} with the given thresholds.
     *
     * @param locator the trained locator
     * @param smallestFace the minimum face width as a fraction of the photo's longer side, in [0.002, 1]; faces
     *     narrower than 20 pixels are never searched for
     * @param minConfidence the confidence threshold, in [0, 1]; a lower value increases both recall and false positives
     * @return the detector
     * @throws IllegalArgumentException if {@code smallestFace} or {@code minConfidence} is out of range
     */
    static FaceDetector of(LandmarkLocator locator, double smallestFace, double minConfidence) {
        return new LocatorDetector(locator, smallestFace, minConfidence);
    }

    /** {@return the codecs of all built-in types, which are {@link Codecs#installed()}} */
    static Codecs codecs() {
        return Codecs.installed();
    }

    /**
     * Detects the faces in a photo.
     *
     * @param photo the photo to search
     * @return the faces from left to right, without duplicates and with each bounding box inside the photo; empty if
     *     there are none
     */
    List<Face> detect(Photo photo);

    /**
     * Returns a copy of this detector with a different minimum face width.
     *
     * @param fraction the minimum face width as a fraction of the photo's longer side, in [0.002, 1]
     * @return the new detector
     * @throws IllegalArgumentException if {@code fraction} is out of range
     * @throws UnsupportedOperationException if the detector has no such setting; every built-in detector has it
     */
    default FaceDetector withSmallestFace(double fraction) {
        throw new UnsupportedOperationException(getClass().getName() + " does not support withSmallestFace");
    }

    /** {@return the locator that estimates this detector's landmarks; empty if it uses none} */
    default Optional<LandmarkLocator> locator() {
        return Optional.empty();
    }

    /**
     * Returns a detector that finds the same faces and replaces their landmarks with a locator's estimates.
     *
     * @param locator the trained locator
     * @return the combined detector
     */
    default FaceDetector refinedBy(LandmarkLocator locator) {
        return refinedBy(locator, 0);
    }

    /**
     * Returns the detector of {@link #refinedBy(LandmarkLocator)}, which also discards the faces that the locator
     * rejects.
     *
     * @param locator the trained locator
     * @param minConfidence the threshold on the locator's confidence, in [0, 1]
     * @return the combined detector
     * @throws IllegalArgumentException if {@code minConfidence} is out of range
     */
    default FaceDetector refinedBy(LandmarkLocator locator, double minConfidence) {
        return new RefinedDetector(this, locator, minConfidence);
    }
}
