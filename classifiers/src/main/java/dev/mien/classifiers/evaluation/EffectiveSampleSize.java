package dev.mien.classifiers.evaluation;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** Estimates the number of independent observations that is equivalent to a clustered sample. */
final class EffectiveSampleSize {
    private EffectiveSampleSize() {}

    /**
     * Divides the sample size by the design effect: the ratio of the cluster-robust variance of the metric's mean to
     * its variance under independence. The result lies between the cluster count and the sample size, and is the
     * cluster count if the metric is constant.
     */
    static <T> double estimate(List<T> observations, ToDoubleFunction<T> metric, Function<T, String> clusterId) {
        double mean = observations.stream().mapToDouble(metric).average().orElseThrow();
        double sumOfSquares = 0;
        Map<String, Double> residualSums = new LinkedHashMap<>();
        for (T observation : observations) {
            double residual = metric.applyAsDouble(observation) - mean;
            sumOfSquares += residual * residual;
            residualSums.merge(clusterId.apply(observation), residual, Double::sum);
        }
        if (sumOfSquares == 0 || residualSums.size() == 1) {
            return residualSums.size();
        }
        double designEffect =
                residualSums.values().stream().mapToDouble(sum -> sum * sum).sum() / sumOfSquares;
        return Math.max(residualSums.size(), observations.size() / Math.max(1, designEffect));
    }
}
