package dev.mien.classifiers.evaluation;

import dev.mien.classifiers.Prior;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A reliability diagram: accuracy as a function of the top label's probability. Under {@link Prior#EQUAL} all true
 * labels have equal weight; otherwise all faces do.
 *
 * @param bins the non-empty bins among 10 equal-width probability bins, in ascending order
 */
public record Reliability(List<Bin> bins) {
    private static final int BIN_COUNT = 10;

    /**
     * The predictions in one probability bin.
     *
     * @param confidence the weighted mean probability of the top label
     * @param accuracy the weighted top-1 accuracy
     * @param weight the bin's fraction of the total weight
     */
    public record Bin(double confidence, double accuracy, double weight) {}

    /** Copies {@code bins}. */
    public Reliability {
        bins = List.copyOf(bins);
    }

    static Reliability of(Collection<Evaluation> groups) {
        double[] confidences = new double[BIN_COUNT];
        double[] correctWeights = new double[BIN_COUNT];
        double[] binWeights = new double[BIN_COUNT];
        for (Evaluation group : groups) {
            double weight = 1.0 / groups.size() / group.predictions().size();
            for (Prediction prediction : group.predictions()) {
                double confidence = prediction.ranking().best().probability();
                int bin = Math.min(BIN_COUNT - 1, (int) (confidence * BIN_COUNT));
                confidences[bin] += weight * confidence;
                correctWeights[bin] += prediction.isInTop(1) ? weight : 0;
                binWeights[bin] += weight;
            }
        }
        return new Reliability(IntStream.range(0, BIN_COUNT)
                .filter(bin -> binWeights[bin] > 0)
                .mapToObj(bin -> new Bin(
                        confidences[bin] / binWeights[bin], correctWeights[bin] / binWeights[bin], binWeights[bin]))
                .toList());
    }

    /**
     * {@return the expected calibration error (ECE): the weighted mean absolute difference of confidence and accuracy}
     */
    public double error() {
        return bins.stream()
                .mapToDouble(bin -> bin.weight * Math.abs(bin.confidence - bin.accuracy))
                .sum();
    }
}
