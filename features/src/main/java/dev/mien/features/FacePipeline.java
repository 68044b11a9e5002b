package dev.mien.features;

import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.image.Box;
import dev.mien.core.image.Eyes;
import dev.mien.core.image.Face;
import dev.mien.core.image.Image;
import dev.mien.core.image.Point;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.store.Fingerprint;
import dev.mien.core.store.Codec;
import dev.mien.features.align.FaceAligner;
import dev.mien.features.detect.FaceDetector;
import dev.mien.features.extract.FeatureExtractor;
import dev.mien.features.internal.Closeables;
import dev.mien.features.photo.Photo;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Converts a photo to feature vectors in three steps: face detection, alignment and feature extraction. Instances are
 * immutable and thread-safe, and each call runs on the calling thread.
 *
 * <pre>{@code
 * FacePipeline pipeline = FacePipeline.builder().extractor(extractor).build();
 * for (Face face : pipeline.detect(photo)) {
 *     FeatureVector features = pipeline.features(photo, face);
 * }
 * }</pre>
 */
public final class FacePipeline implements AutoCloseable {
    /** The model file codec. The detector, the aligner and the extractor each require their own codec. */
    public static final Codec<FacePipeline> CODEC = Codec.of(
            "face-pipeline",
            FacePipeline.class,
            (pipeline, out) -> out.part("detector", pipeline.detector)
                    .part("aligner", pipeline.aligner)
                    .part("extractor", pipeline.extractor),
            in -> new FacePipeline(
                    in.part("detector", FaceDetector.class),
                    in.part("aligner", FaceAligner.class),
                    in.part("extractor", FeatureExtractor.class)));

    /** The eye positions of the UTKFace mean face, as fractions of the crop's width and height. */
    private static final Eyes CROPPED_EYES = new Eyes(new Point(0.293, 0.285), new Point(0.691, 0.285));

    private static final double MIN_LOCATOR_CONFIDENCE = 0.5;

    /** The side of a typical bounding box, in interocular distances. */
    private static final double BOX_SIDE_PER_EYE_DISTANCE = 2.5;

    /** The maximum distance between the detected and the given eye midpoint of one face, in box widths. */
    private static final double MAX_EYE_OFFSET = 0.25;

    private final FaceDetector detector;
    private final FaceAligner aligner;
    private final FeatureExtractor extractor;
    private final FeatureSpace space;

    private FacePipeline(FaceDetector detector, FaceAligner aligner, FeatureExtractor extractor) {
        this.detector = detector;
        this.aligner = aligner;
        this.extractor = extractor;
        FeatureSpace extractorSpace = extractor.space(aligner.width(), aligner.height());
        this.space =
                new FeatureSpace(Fingerprint.of(aligner.id(), extractorSpace.id()), extractorSpace.channelLengths());
    }

    /**
     * Creates a builder that defaults to {@link FaceDetector#haar()} and the default {@link FaceAligner}. The extractor
     * has no default.
     *
     * @return a new builder
     */
    public static Builder builder() {
        return new Builder();
    }

    /** {@return a new builder initialized with this pipeline's detector, aligner and extractor} */
    public Builder toBuilder() {
        return builder().detector(detector).aligner(aligner).extractor(extractor);
    }

    /** {@return the face detector} */
    public FaceDetector detector() {
        return detector;
    }

    /** {@return the face aligner} */
    public FaceAligner aligner() {
        return aligner;
    }

    /** {@return the feature extractor} */
    public FeatureExtractor extractor() {
        return extractor;
    }

    /**
     * Returns the feature space of every vector that this pipeline produces. Its id is a fingerprint of the aligner and
     * the extractor only, and is independent of the detector.
     *
     * @return the feature space
     */
    public FeatureSpace space() {
        return space;
    }

    /**
     * Detects the faces in a photo.
     *
     * @param photo the photo to search
     * @return the faces ordered from left to right; empty if there are none
     */
    public List<Face> detect(Photo photo) {
        return detector.detect(photo);
    }

    /**
     * Detects the face that corresponds to known eye positions.
     *
     * @param photo the photo to search
     * @param eyes the eye positions, in pixels of the photo as displayed
     * @return the face with the smallest bounding box that contains both eyes; empty if no box does
     */
    public Optional<Face> detectAround(Photo photo, Eyes eyes) {
        return detect(photo).stream()
                .filter(face -> face.box().contains(eyes.left()) && face.box().contains(eyes.right()))
                .min(Comparator.comparingDouble(face -> face.box().area()));
    }

    /**
     * Returns the face that inference would pass to the aligner, for a face of which only the eyes are known. The
     * result depends on {@link FaceAligner#input()}:
     *
     * <ul>
     *   <li>{@code EYES}: a face with these eyes. The detector does not run.
     *   <li>{@code LANDMARKS}: the detected face. If the detector misses it or returns no landmarks, a face with these
     *       eyes, which {@link #align} completes.
     *   <li>{@code BOX}: the result of {@link #detectAround}.
     * </ul>
     *
     * @param photo the photo that contains the face
     * @param eyes the eye positions, in pixels of the photo as displayed
     * @return the face; empty only if the aligner requires a box and the detector finds none around the eyes
     */
    public Optional<Face> locateFace(Photo photo, Eyes eyes) {
        Point midpoint = computeMidpoint(eyes);
        double side = BOX_SIDE_PER_EYE_DISTANCE * eyes.distance();
        Optional<Face> annotated = Optional.of(new Face(Box.around(midpoint, side, side), eyes, 1));
        return switch (aligner.input()) {
            case EYES -> annotated;
            case LANDMARKS ->
                detectAround(photo, eyes)
                        .filter(face -> face.landmarks().isPresent())
                        .filter(face -> computeMidpoint(face.eyes()).distanceTo(midpoint)
                                <= MAX_EYE_OFFSET * face.box().width())
                        .or(() -> annotated);
            case BOX -> detectAround(photo, eyes);
        };
    }

    private static Point computeMidpoint(Eyes eyes) {
        return Point.mean(List.of(eyes.left(), eyes.right()));
    }

    /**
     * Returns the face of a photo that is already cropped tightly, from the eyebrows to the chin, without running
     * detection. The eyes are estimated by the detector's landmark locator. If there is no locator, or its confidence
     * is below 0.5, the mean eye positions of such crops are used.
     *
     * @param photo a tight crop of one face
     * @return a face whose bounding box is the whole photo
     */
    public Face cropped(Photo photo) {
        Eyes eyes = new Eyes(
                toPixelCoordinates(CROPPED_EYES.left(), photo), toPixelCoordinates(CROPPED_EYES.right(), photo));
        return locateLandmarks(photo, new Face(new Box(0, 0, photo.width(), photo.height()), eyes, 1));
    }

    /** Returns {@code face} with the landmarks of the detector's locator, or unchanged if it finds none. */
    private Face locateLandmarks(Photo photo, Face face) {
        return detector.locator()
                .map(locator -> locator.refine(photo, face))
                .filter(refined -> refined.confidence() >= MIN_LOCATOR_CONFIDENCE)
                .orElse(face);
    }

    private static Point toPixelCoordinates(Point relativePoint, Photo photo) {
        return new Point(relativePoint.x() * photo.width() - 0.5, relativePoint.y() * photo.height() - 0.5);
    }

    /**
     * Aligns a face. If the aligner requires landmarks and the face has none, the detector's locator adds them.
     *
     * @param photo the photo that contains the face
     * @param face a face in {@code photo}; its bounding box is used as given
     * @return the image from which {@link #features(Photo, Face)} extracts the features
     */
    public Image align(Photo photo, Face face) {
        boolean isIncomplete = aligner.input() == FaceAligner.Input.LANDMARKS
                && face.landmarks().isEmpty();
        return aligner.align(photo, isIncomplete ? locateLandmarks(photo, face) : face);
    }

    /**
     * {@linkplain #align Aligns} a face and extracts its features.
     *
     * @param photo the photo that contains the face
     * @param face a face from {@link #detect}, {@link #cropped} or {@link #locateFace}
     * @return a vector in {@link #space()}
     */
    public FeatureVector features(Photo photo, Face face) {
        return extractFeatures(align(photo, face));
    }

    /**
     * Extracts the features of the face that {@link #locateFace} returns for known eye positions. If there is none, the
     * aligner estimates the bounding box from the eyes.
     *
     * @param photo the photo that contains the face
     * @param eyes the eye positions, in pixels of the photo as displayed
     * @return a vector in {@link #space()}
     */
    public FeatureVector features(Photo photo, Eyes eyes) {
        return extractFeatures(
                locateFace(photo, eyes).map(face -> align(photo, face)).orElseGet(() -> aligner.align(photo, eyes)));
    }

    /**
     * Extracts the features of a face that is already aligned.
     *
     * @param aligned an image produced by this pipeline's aligner
     * @return a vector in {@link #space()}
     * @throws IllegalArgumentException if the size of {@code aligned} differs from the aligner's output size
     */
    public FeatureVector features(Image aligned) {
        Preconditions.checkArgument(
                aligned.width() == aligner.width() && aligned.height() == aligner.height(),
                "The aligned face is %dx%d, but must be %dx%d. Align it with this pipeline's aligner",
                aligned.width(),
                aligned.height(),
                aligner.width(),
                aligner.height());
        return extractFeatures(aligned);
    }

    private FeatureVector extractFeatures(Image aligned) {
        return new FeatureVector(space, extractor.extract(aligned).values());
    }

    /**
     * Closes each component that is {@link AutoCloseable}. The built-in components release their native memory and
     * remain usable, so several pipelines may share them.
     */
    @Override
    public void close() {
        Closeables.closeAll(List.of(detector, aligner, extractor));
    }

    @Override
    public String toString() {
        return "FacePipeline[detector=" + detector + ", aligner=" + aligner + ", extractor=" + extractor + "]";
    }

    /** A builder of {@link FacePipeline} instances. */
    public static final class Builder {
        private FaceDetector detector = FaceDetector.haar();
        private FaceAligner aligner = FaceAligner.builder().build();
        private @Nullable FeatureExtractor extractor;

        private Builder() {}

        /**
         * Sets the face detector. The default is {@link FaceDetector#haar()}.
         *
         * @param detector the detector
         * @return this builder
         */
        public Builder detector(FaceDetector detector) {
            this.detector = Objects.requireNonNull(detector, "detector");
            return this;
        }

        /**
         * Sets the face aligner. The default is that of {@link FaceAligner#builder()}: 120x150 grayscale.
         *
         * @param aligner the aligner
         * @return this builder
         */
        public Builder aligner(FaceAligner aligner) {
            this.aligner = Objects.requireNonNull(aligner, "aligner");
            return this;
        }

        /**
         * Sets the feature extractor, which is required.
         *
         * @param extractor the extractor
         * @return this builder
         */
        public Builder extractor(FeatureExtractor extractor) {
            this.extractor = Objects.requireNonNull(extractor, "extractor");
            return this;
        }

        /**
         * Builds the pipeline.
         *
         * @return a new pipeline
         * @throws IllegalStateException if no extractor was set
         * @throws IllegalArgumentException if the extractor does not support the aligner's output size
         */
        public FacePipeline build() {
            if (extractor == null) {
                throw new IllegalStateException("extractor is not set: call extractor(...) before build()");
            }
            return new FacePipeline(detector, aligner, extractor);
        }
    }
}
