package dev.mien.core;

import dev.mien.core.internal.Preconditions;
import dev.mien.core.store.Codec;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * The identity and channel layout of feature vectors. A model accepts only vectors from the space that it was
 * trained in.
 *
 * @param id identifies every setting that affects the values, usually by including a fingerprint
 * @param channelLengths the lengths of the contiguous sub-vectors that a classifier may process separately,
 *     such as the cells of a spatial pyramid
 */
public record FeatureSpace(String id, List<Integer> channelLengths) {
    /** The maximum vector length. */
    public static final int MAX_LENGTH = 1 << 24;

    /** The model file codec. */
    public static final Codec<FeatureSpace> CODEC = Codec.of(
            "feature-space",
            FeatureSpace.class,
            (space, out) -> out.text("id", space.id)
                    .ints(
                            "channels",
                            space.channelLengths.stream().mapToInt(n -> n).toArray()),
            in -> new FeatureSpace(
                    in.text("id"), Arrays.stream(in.ints("channels")).boxed().toList()));

    /**
     * Validates and copies the channel lengths.
     *
     * @throws IllegalArgumentException if there is no channel, a channel is empty, or the total length exceeds
     *     {@link #MAX_LENGTH}
     */
    public FeatureSpace {
        channelLengths = List.copyOf(channelLengths);
        Preconditions.checkAtLeast("channelLengths.size()", channelLengths.size(), 1);
        long length = 0;
        for (int channelLength : channelLengths) {
            length += Preconditions.checkAtLeast("channelLength", channelLength, 1);
        }
        Preconditions.checkArgument(
                length <= MAX_LENGTH, "channelLengths sum to %d; expected at most %d", length, MAX_LENGTH);
    }

    /**
     * Creates a space with channels of equal length.
     *
     * @param id identifies every setting that affects the values
     * @param channelCount the number of channels, at least 1
     * @param channelLength the length of each channel, at least 1
     * @return the space
     * @throws IllegalArgumentException if a size is below 1 or the total length exceeds {@link #MAX_LENGTH}
     */
    public static FeatureSpace of(String id, int channelCount, int channelLength) {
        return new FeatureSpace(id, Collections.nCopies(channelCount, channelLength));
    }

    /** {@return the number of channels} */
    public int channelCount() {
        return channelLengths.size();
    }

    /** {@return the vector length, which is the sum of the channel lengths} */
    public int length() {
        return channelOffset(channelCount());
    }

    /**
     * Returns the index of a channel's first element.
     *
     * @param channel the channel index in [0, {@link #channelCount()}]
     * @return the offset, which is {@link #length()} for {@code channel == channelCount()}
     */
    public int channelOffset(int channel) {
        int offset = 0;
        for (int i = 0; i < channel; i++) {
            offset += channelLengths.get(i);
        }
        return offset;
    }

    /**
     * Checks that a vector belongs to this space.
     *
     * @param features the vector to check
     * @throws IllegalArgumentException if it belongs to another space
     */
    public void checkContains(FeatureVector features) {
        Preconditions.checkArgument(
                equals(features.space()),
                "These features come from another pipeline: got space %s, expected %s."
                        + " Extract them with the pipeline that the model was trained with",
                features.space(),
                this);
    }

    @Override
    public String toString() {
        return id + " (" + length() + " values)";
    }
}
