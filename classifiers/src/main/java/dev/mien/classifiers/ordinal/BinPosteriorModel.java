package dev.mien.classifiers.ordinal;

import dev.mien.classifiers.Folds;
import dev.mien.classifiers.internal.RegressionDataset;
import dev.mien.core.Interval;
import dev.mien.core.Ranking;
import dev.mien.core.batch.Batch;
import dev.mien.core.internal.math.Lapack;
import dev.mien.core.internal.math.NativeMatrix;
import dev.mien.core.math.Kernels;
import dev.mien.core.math.LinearMap;
import dev.mien.core.math.SparseVector;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Fits the posterior over target bins by regularized linear discriminant analysis of the held-out threshold scores:
 * each bin is Gaussian, with a pooled covariance. Bin means are kernel-smoothed across neighboring bins.
 */
final class BinPosteriorModel {
    private static final List<Double> BANDWIDTHS = List.of(0.4, 0.8, 1.6, 3.2);
    private static final List<Double> SHRINKAGES = List.of(0.003, 0.03, 0.3);

    /**
     * The regularization hyperparameters.
     *
     * @param bandwidth the standard deviation, in bins, of the Gaussian kernel that smooths the bin means
     * @param shrinkage the fraction of the mean variance that is added to the diagonal of the covariance
     */
    record Smoothing(double bandwidth, double shrinkage) {}

    private final float[][] scores;
    private final int[] binIndices;
    private final int binCount;
    private final RegressionDataset dataset;

    BinPosteriorModel(float[][] scores, TargetBins bins, RegressionDataset dataset) {
        this.scores = scores;
        this.binIndices = IntStream.range(0, scores.length)
                .map(faceIndex -> bins.findBin(dataset.target(faceIndex)))
                .toArray();
        this.binCount = bins.binCount();
        this.dataset = dataset;
    }

    /** Returns the hyperparameters with the lowest cross-validated ranked probability score. */
    Smoothing selectSmoothing(Batch batch) {
        List<Smoothing> candidates = BANDWIDTHS.stream()
                .flatMap(bandwidth -> SHRINKAGES.stream().map(shrinkage -> new Smoothing(bandwidth, shrinkage)))
                .toList();
        List<Double> losses = batch.map(
                "Calibrating", candidates, smoothing -> computeRankedProbabilityScore(computeHeldOutCdfs(smoothing)));
        return candidates.get(losses.indexOf(Collections.min(losses)));
    }

    /** Fits the map from threshold scores to bin logits on all faces. */
    LinearMap fit(Smoothing smoothing) {
        return fit(smoothing, IntStream.range(0, scores.length).toArray());
    }

    /** Returns each face's probability integral transform (PIT): the out-of-fold CDF at both edges of its true bin. */
    List<Interval> computeHeldOutPitIntervals(Smoothing smoothing) {
        double[][] cdf = computeHeldOutCdfs(smoothing);
        return IntStream.range(0, scores.length)
                .mapToObj(faceIndex ->
                        new Interval(cdf[faceIndex][binIndices[faceIndex]], cdf[faceIndex][binIndices[faceIndex] + 1]))
                .toList();
    }

    /** Returns the CDF at the bin edges: {@code binCount + 1} values from 0 to 1. */
    static double[] computeCdf(LinearMap logitMap, float[] scores) {
        float[] logits = logitMap.apply(SparseVector.of(scores));
        double[] probabilities = Ranking.softmax(IntStream.range(0, logits.length)
                .mapToDouble(bin -> logits[bin])
                .toArray());
        double[] cdf = new double[logits.length + 1];
        for (int bin = 0; bin < logits.length; bin++) {
            cdf[bin + 1] = Math.min(1, cdf[bin] + probabilities[bin]);
        }
        cdf[logits.length] = 1;
        return cdf;
    }

    private double[][] computeHeldOutCdfs(Smoothing smoothing) {
        List<LinearMap> foldModels = IntStream.range(0, Folds.COUNT)
                .mapToObj(fold -> fit(
                        smoothing,
                        IntStream.range(0, scores.length)
                                .filter(faceIndex -> dataset.fold(faceIndex) != fold)
                                .toArray()))
                .toList();
        return IntStream.range(0, scores.length)
                .mapToObj(faceIndex -> computeCdf(foldModels.get(dataset.fold(faceIndex)), scores[faceIndex]))
                .toArray(double[][]::new);
    }

    private double computeRankedProbabilityScore(double[][] cdf) {
        double loss = 0;
        for (int faceIndex = 0; faceIndex < cdf.length; faceIndex++) {
            for (int bin = 1; bin < binCount; bin++) {
                double residual = cdf[faceIndex][bin] - (binIndices[faceIndex] < bin ? 1 : 0);
                loss += residual * residual;
            }
        }
        return loss;
    }

    private LinearMap fit(Smoothing smoothing, int[] faceIndices) {
        int[] counts = new int[binCount];
        Arrays.stream(faceIndices).forEach(faceIndex -> counts[binIndices[faceIndex]]++);
        float[][] means = computeSmoothedMeans(faceIndices, counts, smoothing.bandwidth);
        NativeMatrix covariance = computePooledCovariance(faceIndices, means, smoothing.shrinkage);
        NativeMatrix solved = new NativeMatrix(covariance.rowCount(), binCount);
        float[] column = new float[binCount];
        for (int k = 0; k < solved.rowCount(); k++) {
            for (int bin = 0; bin < binCount; bin++) {
                column[bin] = means[bin][k];
            }
            solved.setRow(k, column);
        }
        Lapack.solvePositiveDefinite(covariance, solved);
        float[][] slopes = solved.toRows();
        LinearMap.Builder logitMap = LinearMap.builder(slopes.length, binCount);
        for (int bin = 0; bin < binCount; bin++) {
            float[] weights = new float[slopes.length];
            for (int k = 0; k < weights.length; k++) {
                weights[k] = slopes[k][bin];
            }
            float scoreAtMean = Kernels.get().dot(weights, 0, means[bin], 0, weights.length);
            logitMap.output(bin, weights, (float) Math.log(counts[bin] + 0.5) - scoreAtMean / 2);
        }
        return logitMap.build();
    }

    private float[][] computeSmoothedMeans(int[] faceIndices, int[] counts, double bandwidth) {
        int length = scores[0].length;
        double[][] sums = new double[binCount][length];
        for (int faceIndex : faceIndices) {
            for (int k = 0; k < length; k++) {
                sums[binIndices[faceIndex]][k] += scores[faceIndex][k];
            }
        }
        float[][] means = new float[binCount][length];
        for (int bin = 0; bin < binCount; bin++) {
            double[] kernelWeights = new double[binCount];
            double total = Double.MIN_NORMAL;
            for (int other = 0; other < binCount; other++) {
                kernelWeights[other] =
                        Math.exp(-Math.pow((other - bin) / bandwidth, 2) / 2) / Math.max(1, counts[other]);
                total += kernelWeights[other] * counts[other];
            }
            for (int other = 0; other < binCount; other++) {
                for (int k = 0; k < length; k++) {
                    means[bin][k] += (float) (kernelWeights[other] * sums[other][k] / total);
                }
            }
        }
        return means;
    }

    private NativeMatrix computePooledCovariance(int[] faceIndices, float[][] means, double shrinkage) {
        int length = scores[0].length;
        float[][] covariance = new float[length][length];
        float[] deviation = new float[length];
        for (int faceIndex : faceIndices) {
            for (int k = 0; k < length; k++) {
                deviation[k] = scores[faceIndex][k] - means[binIndices[faceIndex]][k];
            }
            for (int k = 0; k < length; k++) {
                for (int other = 0; other < length; other++) {
                    covariance[k][other] += deviation[k] * deviation[other] / faceIndices.length;
                }
            }
        }
        double variance = IntStream.range(0, length)
                .mapToDouble(k -> covariance[k][k])
                .average()
                .orElseThrow();
        for (int k = 0; k < length; k++) {
            covariance[k][k] += (float) (shrinkage * variance + 1e-6);
        }
        return NativeMatrix.of(covariance);
    }
}
