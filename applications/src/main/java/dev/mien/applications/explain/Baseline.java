package dev.mien.applications.explain;

import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.internal.math.MeanAccumulator;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;

/** The reference feature vector of an explanation. Attributions are proportional to the difference from it. */
@FunctionalInterface
interface Baseline {
    /** Returns the reference values for {@code face}. The caller must not modify them. */
    float[] getValues(FeatureVector face);

    /** Replaces each channel of the face's own features by its mean, or by 0 if the channel has only one value. */
    static Baseline ofChannelMeans() {
        return face -> {
            FeatureSpace space = face.space();
            float[] values = face.toArray();
            for (int channel = 0; channel < space.channelCount(); channel++) {
                int start = space.channelOffset(channel);
                int end = space.channelOffset(channel + 1);
                double sum =
                        IntStream.range(start, end).mapToDouble(i -> values[i]).sum();
                Arrays.fill(values, start, end, end - start > 1 ? (float) (sum / (end - start)) : 0);
            }
            return values;
        };
    }

    /** Uses the mean of the group means, so that every group has the same weight. */
    static Baseline ofGroupMeans(FeatureSpace space, Collection<List<FeatureVector>> groups) {
        groups.forEach(group -> group.forEach(space::checkContains));
        float[] mean = MeanAccumulator.computeMeanOfGroupMeans(groups.stream()
                .map(group -> group.stream().map(FeatureVector::values).toList())
                .toList());
        return face -> mean;
    }
}
