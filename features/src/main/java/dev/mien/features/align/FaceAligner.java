package dev.mien.features.align;

import dev.mien.core.image.Eyes;
import dev.mien.core.image.Face;
import dev.mien.core.image.Image;
import dev.mien.core.image.Point;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.store.Codecs;
import dev.mien.features.photo.Photo;
import java.util.List;

/**
 * Warps a face to an upright image of fixed size, so that each facial feature has the same pixel position in every
 * face. Implementations must be thread-safe.
 */
public interface FaceAligner {
    /**
     * The part of a {@link Face} that determines an alignment. Training and inference both supply it: see
     * {@link dev.mien.features.FacePipeline#locateFace}.
     */
    enum Input {
        /** The two eye positions, from any detector or annotation. */
        EYES,
        /** The five landmarks. Two eyes give a different transform, so they are only a fallback. */
        LANDMARKS,
        /** The bounding box, whose size and offset are specific to one detector. */
        BOX
    }

    /** {@return the codecs of all built-in types, which are {@link Codecs#installed()}} */
    static Codecs codecs() {
        return Codecs.installed();
    }

    /**
     * Creates a builder of eye-based aligners. The default is 120x150 grayscale, with the eyes at 31% and 69% of the
     * width and at 42% of the height.
     *
     * @return a new builder
     */
    static Builder builder() {
        return new Builder();
    }

    /**
     * Returns the alignment on which ArcFace, SFace and most other recognition networks are trained: 112x112 RGB, with
     * a similarity transform fitted to five landmarks. A face without landmarks is aligned by its eyes.
     *
     * @return the aligner
     */
    static FaceAligner arcFace() {
        return TemplateAligner.ARC_FACE;
    }

    /**
     * Returns an aligner that only crops and resizes the detector's bounding box, in grayscale. Given only eye
     * positions, it crops the axis-aligned box that {@link dev.mien.features.detect.FaceDetector#haar()} reports for
     * them on average.
     *
     * <p>A face with a roll of over 45 degrees is rotated upright by a multiple of 90 degrees. The roll is that of the
     * line from the eyes to the mouth, or of the eye line for a face without landmarks.
     *
     * @param side the output width and height in pixels, in [8, 2048]
     * @return the aligner
     * @throws IllegalArgumentException if {@code side} is out of range
     */
    static FaceAligner box(int side) {
        return new BoxAligner(side);
    }

    /**
     * Returns a 120x120 grayscale aligner of the inner face: forehead to chin and cheek to cheek, without hair. This is
     * the region that a tight crop contains.
     *
     * @return the aligner
     */
    static FaceAligner innerFace() {
        return builder().size(120, 120).eyeSpan(0.41).eyeLevel(0.28).build();
    }

    /**
     * Aligns a face by known eye positions.
     *
     * @param photo the photo that contains the face
     * @param eyes the eye positions, in pixels of the photo as displayed
     * @return an image of {@link #width()} by {@link #height()} pixels
     */
    Image align(Photo photo, Eyes eyes);

    /**
     * Aligns a detected face. The default implementation uses only its eye positions.
     *
     * @param photo the photo that contains the face
     * @param face a face detected in {@code photo}
     * @return an image of {@link #width()} by {@link #height()} pixels
     */
    default Image align(Photo photo, Face face) {
        return align(photo, face.eyes());
    }

    /**
     * Returns what {@link #align(Photo, Face)} reads from a face. Override both methods together.
     *
     * @return {@link Input#EYES} by default
     */
    default Input input() {
        return Input.EYES;
    }

    /** {@return the width of an aligned face, in pixels} */
    int width();

    /** {@return the height of an aligned face, in pixels} */
    int height();

    /**
     * Returns the identifier of this alignment. It must be stable across runs, and must change with any setting that
     * affects the output pixels.
     *
     * @return the identifier
     */
    String id();

    /** A builder of aligners that map the eyes to fixed positions. Downscaling is anti-aliased. */
    final class Builder {
        private int width = 120;
        private int height = 150;
        private double eyeSpan = 0.38;
        private double eyeLevel = 0.42;
        private boolean rgb;

        private Builder() {}

        /**
         * Sets the size of an aligned face. The default is 120x150.
         *
         * @param width the width in pixels, in [8, 2048]
         * @param height the height in pixels, in [8, 2048]
         * @return this builder
         * @throws IllegalArgumentException if {@code width} or {@code height} is out of range
         */
        public Builder size(int width, int height) {
            this.width = TemplateAligner.checkSideLength("width", width);
            this.height = TemplateAligner.checkSideLength("height", height);
            return this;
        }

        /**
         * Sets the interocular distance. A larger value produces a tighter crop.
         *
         * @param fraction the distance as a fraction of the width, in [0.05, 1]; the default is 0.38
         * @return this builder
         * @throws IllegalArgumentException if {@code fraction} is out of range
         */
        public Builder eyeSpan(double fraction) {
            eyeSpan = Preconditions.checkInRange("eyeSpan", fraction, 0.05, 1);
            return this;
        }

        /**
         * Sets the vertical position of the eyes.
         *
         * @param fraction the distance from the top as a fraction of the height, in [0, 1]; the default is 0.42
         * @return this builder
         * @throws IllegalArgumentException if {@code fraction} is out of range
         */
        public Builder eyeLevel(double fraction) {
            eyeLevel = Preconditions.checkInRange("eyeLevel", fraction, 0, 1);
            return this;
        }

        /**
         * Selects RGB or grayscale output. The default is grayscale.
         *
         * @param rgb whether aligned faces are RGB
         * @return this builder
         */
        public Builder colour(boolean rgb) {
            this.rgb = rgb;
            return this;
        }

        /** {@return an immutable aligner with this builder's settings} */
        public FaceAligner build() {
            double y = eyeLevel * height - 0.5;
            Point left = new Point((1 - eyeSpan) / 2 * width - 0.5, y);
            Point right = new Point((1 + eyeSpan) / 2 * width - 0.5, y);
            return new TemplateAligner(width, height, rgb, List.of(left, right));
        }
    }
}
