package dev.mien.classifiers.evaluation;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * The receiver operating characteristic of one label against all others.
 *
 * @param points (0, 0), followed by one point per distinct probability threshold in descending order, up to (1, 1)
 */
public record RocCurve(List<OperatingPoint> points) {
    /**
     * The error rates at one probability threshold.
     *
     * @param falsePositiveRate the fraction of the negatives at or above the threshold
     * @param truePositiveRate the fraction of the positives at or above the threshold
     */
    public record OperatingPoint(double falsePositiveRate, double truePositiveRate) {}

    /** Copies {@code points}. */
    public RocCurve {
        points = List.copyOf(points);
    }

    static Optional<RocCurve> of(List<Prediction> predictions, String positiveLabel) {
        double positiveCount = countPositives(predictions, positiveLabel);
        double negativeCount = predictions.size() - positiveCount;
        if (positiveCount == 0 || negativeCount == 0) {
            return Optional.empty();
        }
        NavigableMap<Double, List<Prediction>> predictionsByScore = new TreeMap<>();
        for (Prediction prediction : predictions) {
            double score = prediction.ranking().contains(positiveLabel)
                    ? prediction.ranking().probability(positiveLabel)
                    : 0;
            predictionsByScore
                    .computeIfAbsent(score, unused -> new ArrayList<>())
                    .add(prediction);
        }
        List<OperatingPoint> points = new ArrayList<>(List.of(new OperatingPoint(0, 0)));
        int acceptedCount = 0;
        int truePositiveCount = 0;
        for (List<Prediction> tied : predictionsByScore.descendingMap().values()) {
            acceptedCount += tied.size();
            truePositiveCount += countPositives(tied, positiveLabel);
            points.add(new OperatingPoint(
                    (acceptedCount - truePositiveCount) / negativeCount, truePositiveCount / positiveCount));
        }
        return Optional.of(new RocCurve(points));
    }

    private static int countPositives(List<Prediction> predictions, String positiveLabel) {
        return (int) predictions.stream()
                .filter(prediction -> prediction.label().equals(positiveLabel))
                .count();
    }

    /**
     * {@return the area under the curve (AUC): the probability that a positive outscores a negative} A tie counts as
     * one half.
     */
    public double computeArea() {
        return IntStream.range(1, points.size())
                .mapToDouble(i -> (points.get(i).falsePositiveRate - points.get(i - 1).falsePositiveRate)
                        * (points.get(i).truePositiveRate + points.get(i - 1).truePositiveRate)
                        / 2)
                .sum();
    }
}
