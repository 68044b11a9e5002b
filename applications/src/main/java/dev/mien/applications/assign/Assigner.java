package dev.mien.applications.assign;

import dev.mien.core.internal.Preconditions;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Assigns the names in a caption to the faces in a photo with the Hungarian (Kuhn-Munkres) algorithm. The face count
 * and the name count may differ, and a name may occur twice. It uses name-face compatibility, not face recognition.
 *
 * <pre>{@code
 * Assigner.builder().compatibility(Pretrained.nameCompatibility()).build().assign(faces, List.of("Dana", "Chris"));
 * }</pre>
 *
 * @param <F> the face representation that the compatibility scores
 */
public interface Assigner<F> {
    /** The maximum face count, and the maximum name count, of one call. */
    int MAX_INPUT_SIZE = 2000;

    /** {@return a builder with the default settings} A compatibility is required. */
    static Builder<Object> builder() {
        return new Builder<>(null, 0.8, 0.05);
    }

    /**
     * Computes the most probable assignment.
     *
     * @param faces the faces; may be empty
     * @param names the names as written in a caption, such as "Dr. Dana Smith"; may be empty
     * @return the name and confidence for each face
     * @throws IllegalArgumentException if either list has more than {@value #MAX_INPUT_SIZE} elements
     */
    Assignment assign(List<F> faces, List<String> names);

    /**
     * Builds an {@link Assigner}. Immutable: each option returns a copy.
     *
     * @param <F> the face representation that the compatibility scores
     */
    final class Builder<F> {
        private final @Nullable Compatibility<F> compatibility;
        private final double confidenceThreshold;
        private final double absenceProbability;

        private Builder(
                @Nullable Compatibility<F> compatibility, double confidenceThreshold, double absenceProbability) {
            this.compatibility = compatibility;
            this.confidenceThreshold = confidenceThreshold;
            this.absenceProbability = absenceProbability;
        }

        /**
         * Sets the function that scores name-face pairs.
         *
         * @param <G> the face representation that {@code value} scores
         * @param value the compatibility
         * @return a copy of this builder
         */
        public <G> Builder<G> compatibility(Compatibility<G> value) {
            return new Builder<>(
                    Objects.requireNonNull(value, "compatibility"), confidenceThreshold, absenceProbability);
        }

        /**
         * Sets the confidence threshold below which a face stays unnamed. The default is 0.8.
         *
         * @param probability the threshold, in [0, 1]; 0 accepts every match
         * @return a copy of this builder
         * @throws IllegalArgumentException if {@code probability} is out of range
         */
        public Builder<F> unnamedBelow(double probability) {
            return new Builder<>(
                    compatibility, Preconditions.checkInRange("unnamedBelow", probability, 0, 1), absenceProbability);
        }

        /**
         * Sets the prior probability that a name belongs to none of the faces although a face is unassigned. The
         * default is 0.05.
         *
         * @param probability the prior, in [1e-9, 0.99]
         * @return a copy of this builder
         * @throws IllegalArgumentException if {@code probability} is out of range
         */
        public Builder<F> absenceProbability(double probability) {
            return new Builder<>(
                    compatibility,
                    confidenceThreshold,
                    Preconditions.checkInRange("absenceProbability", probability, 1e-9, 0.99));
        }

        /**
         * Builds the assigner.
         *
         * @return an immutable assigner
         * @throws IllegalStateException if no compatibility was set
         */
        public Assigner<F> build() {
            if (compatibility == null) {
                throw new IllegalStateException(
                        "An assigner requires a compatibility: call compatibility(...) before build()");
            }
            return new HungarianAssigner<>(compatibility, confidenceThreshold, absenceProbability);
        }
    }
}
