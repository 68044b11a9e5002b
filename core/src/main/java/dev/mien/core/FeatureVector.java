package dev.mien.core;

import dev.mien.core.internal.Preconditions;
import dev.mien.core.math.SparseVector;

/**
 * The immutable descriptor of one face.
 *
 * @param space the feature space that defines the elements
 * @param values the elements, in sparse form
 */
public record FeatureVector(FeatureSpace space, SparseVector values) {
    /**
     * Validates the length.
     *
     * @throws IllegalArgumentException if {@code values.length()} differs from {@code space.length()}
     */
    public FeatureVector {
        Preconditions.checkArgument(
                values.length() == space.length(),
                "values.length() is %d; expected the length of space %s",
                values.length(),
                space);
    }

    /**
     * Creates a vector from dense values.
     *
     * @param space the feature space
     * @param values {@code space.length()} finite values, which are copied
     * @return the vector
     * @throws IllegalArgumentException if the length is wrong or a value is not finite
     */
    public static FeatureVector of(FeatureSpace space, float... values) {
        return new FeatureVector(space, SparseVector.of(values));
    }

    /**
     * Returns a view of one channel.
     *
     * @param channel the channel index in [0, {@code space().channelCount()})
     * @return the channel's elements, not copied
     */
    public SparseVector channel(int channel) {
        return values.slice(space.channelOffset(channel), space.channelOffset(channel + 1));
    }

    /** {@return a dense copy of the elements} */
    public float[] toArray() {
        return values.toArray();
    }
}
