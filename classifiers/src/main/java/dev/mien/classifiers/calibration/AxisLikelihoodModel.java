package dev.mien.classifiers.calibration;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Class-conditional likelihood of a face's coordinate on one axis: univariate Gaussians with a pooled variance, whose
 * means are shrunk toward the grand mean by empirical Bayes. Log-likelihoods omit a label-independent term.
 */
final class AxisLikelihoodModel {
    /** Corrects for selection bias: axes fitted to the same faces roughly double the sampling variance of the means. */
    private static final double SAMPLING_VARIANCE_INFLATION = 2;

    private final double[] coordinates;
    private final int[] labels;
    private final int[] counts;
    private final double[] sums;
    private final double grandMean;
    private final double withinVariance;
    private final double betweenVariance;

    AxisLikelihoodModel(double[] coordinates, int[] labels, int labelCount) {
        this.coordinates = coordinates;
        this.labels = labels;
        this.counts = new int[labelCount];
        this.sums = new double[labelCount];
        for (int faceIndex = 0; faceIndex < labels.length; faceIndex++) {
            counts[labels[faceIndex]]++;
            sums[labels[faceIndex]] += coordinates[faceIndex];
        }
        double[] means = IntStream.range(0, labelCount)
                .mapToDouble(label -> sums[label] / counts[label])
                .toArray();
        this.grandMean = Arrays.stream(means).average().orElseThrow();
        double scatter = IntStream.range(0, labels.length)
                .mapToDouble(faceIndex -> Math.pow(coordinates[faceIndex] - means[labels[faceIndex]], 2))
                .sum();
        double varianceOfMeans = Arrays.stream(means)
                .map(mean -> Math.pow(mean - grandMean, 2))
                .average()
                .orElseThrow();
        this.withinVariance =
                scatter / Math.max(1, labels.length - labelCount) + 1e-4 * varianceOfMeans + Float.MIN_NORMAL;
        this.betweenVariance = Math.max(
                0,
                varianceOfMeans
                        - SAMPLING_VARIANCE_INFLATION
                                * withinVariance
                                * Arrays.stream(counts)
                                        .mapToDouble(n -> 1.0 / n)
                                        .average()
                                        .orElseThrow());
    }

    /** Returns the derivative of a label's log-likelihood with respect to the coordinate. */
    double computeSlope(int label) {
        return computeShrunkMean(sums[label], counts[label]) / withinVariance;
    }

    /** Returns a label's log-likelihood at coordinate 0. */
    double computeIntercept(int label) {
        return computeLogLikelihood(0, sums[label], counts[label]);
    }

    /** Returns each label's log-likelihood for one face, which is excluded from the mean of its own label. */
    float[] computeLeaveOneOutLogLikelihoods(int faceIndex) {
        float[] logLikelihoods = new float[counts.length];
        for (int label = 0; label < counts.length; label++) {
            int excludedCount = label == labels[faceIndex] ? 1 : 0;
            logLikelihoods[label] = (float) computeLogLikelihood(
                    coordinates[faceIndex],
                    sums[label] - excludedCount * coordinates[faceIndex],
                    counts[label] - excludedCount);
        }
        return logLikelihoods;
    }

    private double computeLogLikelihood(double coordinate, double sum, int count) {
        double mean = computeShrunkMean(sum, count);
        return mean * (coordinate - grandMean - mean / 2) / withinVariance;
    }

    private double computeShrunkMean(double sum, int count) {
        return (sum - count * grandMean) * betweenVariance / (count * betweenVariance + withinVariance);
    }
}
