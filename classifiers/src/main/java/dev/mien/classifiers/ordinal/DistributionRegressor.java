package dev.mien.classifiers.ordinal;

import dev.mien.classifiers.Regressor;
import dev.mien.core.Estimate;
import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.store.Codec;
import dev.mien.core.store.Provenance;
import java.util.Arrays;

/**
 * Estimates a number from a distribution that is already part of the features, such as a network's age output. One
 * channel holds the square roots of the probabilities of the integers from 0. It is immutable and thread-safe.
 *
 * <p>The estimate's value is the median of that distribution. Its intervals come from a recalibrated one: the
 * probabilities are multiplied by a transition matrix, which can model the deviation of the true value from the
 * predicted one and replace the training set's prior, and are then normalized.
 */
public final class DistributionRegressor implements Regressor {
    static final Codec<DistributionRegressor> CODEC = Codec.of(
            "distribution-regressor",
            DistributionRegressor.class,
            (regressor, out) -> out.part("space", regressor.space)
                    .integer("channel", regressor.channel)
                    .rows("transitions", regressor.transitions)
                    .part("provenance", regressor.provenance),
            in -> of(
                    in.part("space", FeatureSpace.class),
                    in.integer("channel"),
                    in.rows("transitions"),
                    in.part("provenance", Provenance.class)));

    private final FeatureSpace space;
    private final int channel;
    private final float[][] transitions;
    private final Provenance provenance;

    private DistributionRegressor(FeatureSpace space, int channel, float[][] transitions, Provenance provenance) {
        this.space = space;
        this.channel = channel;
        this.transitions = transitions;
        this.provenance = provenance;
    }

    /**
     * Creates a regressor.
     *
     * @param space the space of the features
     * @param channel the index of the channel that holds the distribution
     * @param transitions {@code transitions[i][j]} is the weight of the true value j given the predicted value i: a
     *     square matrix of the channel's length, whose rows are finite, not negative and not all zero
     * @param provenance how {@code transitions} was fitted
     * @return the regressor
     * @throws IllegalArgumentException if {@code channel} or {@code transitions} is invalid
     */
    public static DistributionRegressor of(
            FeatureSpace space, int channel, float[][] transitions, Provenance provenance) {
        int length =
                space.channelLengths().get(Preconditions.checkInRange("channel", channel, 0, space.channelCount() - 1));
        Preconditions.checkInRange("transitions.length", transitions.length, length, length);
        for (float[] row : transitions) {
            Preconditions.checkInRange("transitions[i].length", row.length, length, length);
            double sum = 0;
            for (float weight : row) {
                sum += Preconditions.checkInRange("transitions[i][j]", weight, 0, Float.MAX_VALUE);
            }
            Preconditions.checkPositive("The sum of transitions[i]", sum);
        }
        return new DistributionRegressor(
                space, channel, Arrays.stream(transitions).map(float[]::clone).toArray(float[][]::new), provenance);
    }

    @Override
    public Estimate estimate(FeatureVector features) {
        space.checkContains(features);
        float[] roots = features.channel(channel).toArray();
        double[] predicted = new double[roots.length];
        double[] recalibrated = new double[roots.length];
        for (int i = 0; i < roots.length; i++) {
            predicted[i] = (double) roots[i] * roots[i] + Float.MIN_NORMAL;
            for (int j = 0; j < roots.length; j++) {
                recalibrated[j] += predicted[i] * transitions[i][j];
            }
        }
        return toEstimate(recalibrated).withValue(toEstimate(predicted).value());
    }

    /** Spreads each integer's weight uniformly over the values that round to it, within the channel's range. */
    private static Estimate toEstimate(double[] weights) {
        double[] edges = new double[weights.length + 1];
        double[] cdf = new double[weights.length + 1];
        for (int i = 0; i < weights.length; i++) {
            edges[i + 1] = Math.min(i + 0.5, weights.length - 1);
            cdf[i + 1] = cdf[i] + weights[i];
        }
        double total = cdf[weights.length];
        Arrays.setAll(cdf, i -> cdf[i] / total);
        return Estimate.of(edges, cdf);
    }

    @Override
    public FeatureSpace space() {
        return space;
    }

    @Override
    public Provenance provenance() {
        return provenance;
    }

    @Override
    public String toString() {
        return "DistributionRegressor[range=0.." + (transitions.length - 1) + ", space=" + space + "]";
    }
}
