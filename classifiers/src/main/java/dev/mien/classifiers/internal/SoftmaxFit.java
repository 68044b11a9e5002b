package dev.mien.classifiers.internal;

import dev.mien.classifiers.Prior;
import dev.mien.core.Ranking;
import dev.mien.core.internal.Seeds;
import dev.mien.core.math.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Fits {@code probabilities = softmax(sum of scale[t] * term[t] + offsets)} by regularized maximum likelihood. A term
 * is one score per label. The problem is convex, and is solved by block coordinate descent: each iteration takes a
 * Newton step on every scale in turn, then on the offsets.
 *
 * <p>As in Platt scaling, the targets are label-smoothed, which keeps the scales finite on separable data.
 */
public final class SoftmaxFit {
    /** Limits the sample count times the label count in {@link #fitWeightedByPrior}. */
    private static final int MAX_SCORES = 1_000_000;

    private static final int MAX_ITERATIONS = 100;

    /** The step size, in logits, below which a fit has converged. */
    private static final double CONVERGENCE_TOLERANCE = 1e-3;

    /** The tolerance of {@link #fitRegularizedToPriors}, which runs once per candidate of a hyperparameter search. */
    private static final double COARSE_CONVERGENCE_TOLERANCE = 1e-2;

    /** The lower bound of a scale, in logits per standard deviation, so that noise cannot invert a ranking. */
    private static final double MIN_SCALE = 1e-3;

    /** The regularization coefficient of the scales. It is significant only on small samples. */
    private static final double SCALE_REGULARIZATION = 0.5;

    /** The L2 coefficient of an offset's deviation from its log prior. It is significant only for rare labels. */
    private static final double OFFSET_REGULARIZATION = 1;

    /**
     * One weighted sample.
     *
     * @param terms {@code terms[t][label]}; each term sums to zero over the labels
     * @param targetMeans each term's expectation under the smoothed target distribution
     * @param logits the current logits, updated in place; negative infinity excludes a label
     */
    @SuppressWarnings("ArrayRecordComponent") // The arrays do not escape this class.
    private record Row(double weight, float[][] terms, double[] targetMeans, double[] logits) {}

    private final List<Row> rows;
    private final int labelCount;

    /** Each label's smoothed target probability, summed over the weighted rows. */
    private final double[] targetTotals;

    private final double[] initialOffsets;
    private final double offsetRegularization;
    private final double[] standardDeviations;
    private final double[] scales;
    private final double[] offsets;

    private SoftmaxFit(
            List<Row> rows,
            int termCount,
            double[] targetTotals,
            double[] initialOffsets,
            double offsetRegularization) {
        this.rows = rows;
        this.labelCount = targetTotals.length;
        this.targetTotals = targetTotals;
        this.initialOffsets = initialOffsets;
        this.offsetRegularization = offsetRegularization;
        this.standardDeviations = IntStream.range(0, termCount)
                .mapToDouble(this::computeStandardDeviation)
                .toArray();
        this.scales = new double[termCount];
        this.offsets = initialOffsets.clone();
    }

    /**
     * Fits samples that are reweighted so that the label frequencies equal {@code prior}. Large inputs are subsampled
     * to a quota per label. Label smoothing is uniform, and the offsets are not regularized.
     *
     * @param labels each sample's true label index; at least one
     * @param termsOfSample returns a sample's {@code terms[t][label]}, each centered to zero mean over the labels
     * @param fitOffsets whether to fit the offsets; otherwise they are 0
     */
    public static SoftmaxFit fitWeightedByPrior(
            int[] labels, int labelCount, Prior prior, IntFunction<float[][]> termsOfSample, boolean fitOffsets) {
        int[] counts = new int[labelCount];
        int quota = Math.max(10, MAX_SCORES / labelCount / labelCount);
        int[] order = IntStream.range(0, labels.length).toArray();
        Seeds.shuffle(order, order.length, new Random(0));
        int[] selected = Arrays.stream(order)
                .filter(sample -> counts[labels[sample]]++ < quota)
                .toArray();
        long observedLabelCount =
                Arrays.stream(counts).filter(count -> count > 0).count();
        double[] priors = Arrays.stream(counts)
                .mapToDouble(count -> prior == Prior.EQUAL ? 1.0 / observedLabelCount : (double) count / labels.length)
                .toArray();
        double labelSmoothing = 2.0 / (selected.length + 4);
        // A term sums to zero, so its expectation under the smoothed target is this multiple of the true label's value.
        double targetFactor = 1 - labelSmoothing - labelSmoothing / (labelCount - 1);
        List<Row> rows = new ArrayList<>();
        for (int sample : selected) {
            int label = labels[sample];
            float[][] terms = termsOfSample.apply(sample);
            double[] targetMeans = Arrays.stream(terms)
                    .mapToDouble(term -> term[label] * targetFactor)
                    .toArray();
            double weight = selected.length * priors[label] / Math.min(quota, counts[label]);
            rows.add(new Row(weight, terms, targetMeans, new double[labelCount]));
        }
        double[] targetTotals = Arrays.stream(priors)
                .map(p -> selected.length * (p * (1 - labelSmoothing) + (1 - p) * labelSmoothing / (labelCount - 1)))
                .toArray();
        SoftmaxFit fit = new SoftmaxFit(rows, rows.get(0).terms.length, targetTotals, new double[labelCount], 0);
        fit.solve(fitOffsets, CONVERGENCE_TOLERANCE);
        return fit;
    }

    /**
     * Fits one term to equally weighted samples, with the offsets regularized toward the log of {@code priors} and
     * label smoothing in proportion to {@code priors}. A label without samples therefore keeps a finite offset.
     *
     * @param labels each sample's true label index; may be empty
     * @param scores {@code scores[sample][label]}; negative infinity excludes a label other than the true one
     * @param priors each label's positive prior probability
     */
    public static SoftmaxFit fitRegularizedToPriors(int[] labels, float[][] scores, double[] priors) {
        double labelSmoothing = 2.0 / (labels.length + 2);
        double[] logPriors = Arrays.stream(priors).map(Math::log).toArray();
        double[] targetTotals = new double[priors.length];
        List<Row> rows = new ArrayList<>();
        for (int sample = 0; sample < labels.length; sample++) {
            int trueLabel = labels[sample];
            float[] term = centerFiniteScores(scores[sample]);
            double[] logits = logPriors.clone();
            double targetMean = term[trueLabel];
            targetTotals[trueLabel]++;
            for (int label = 0; label < priors.length; label++) {
                if (scores[sample][label] == Float.NEGATIVE_INFINITY) {
                    logits[label] = Double.NEGATIVE_INFINITY;
                } else {
                    double smoothingMass = labelSmoothing * priors[label];
                    targetMean += smoothingMass * (term[label] - term[trueLabel]);
                    targetTotals[label] += smoothingMass;
                    targetTotals[trueLabel] -= smoothingMass;
                }
            }
            rows.add(new Row(1, new float[][] {term}, new double[] {targetMean}, logits));
        }
        SoftmaxFit fit = new SoftmaxFit(rows, 1, targetTotals, logPriors, OFFSET_REGULARIZATION);
        fit.solve(true, COARSE_CONVERGENCE_TOLERANCE);
        return fit;
    }

    /** Returns the fitted scale of a term: positive, or 0 if the term is constant. */
    public double scale(int term) {
        return scales[term];
    }

    /** Returns the fitted offset of a label, in logits. */
    public double offset(int label) {
        return offsets[label];
    }

    /** Subtracts the mean of the finite scores, and replaces negative infinity with 0. */
    private static float[] centerFiniteScores(float[] scores) {
        double sum = 0;
        int finiteCount = 0;
        for (float score : scores) {
            if (score != Float.NEGATIVE_INFINITY) {
                sum += score;
                finiteCount++;
            }
        }
        float[] centered = new float[scores.length];
        for (int label = 0; label < scores.length; label++) {
            centered[label] =
                    scores[label] == Float.NEGATIVE_INFINITY ? 0 : (float) (scores[label] - sum / finiteCount);
        }
        return centered;
    }

    private double computeStandardDeviation(int term) {
        double sumOfSquares = 0;
        for (Row row : rows) {
            sumOfSquares += Kernels.get().dot(row.terms[term], 0, row.terms[term], 0, labelCount);
        }
        return Math.sqrt(sumOfSquares / Math.max(1, rows.size()) / labelCount);
    }

    private void solve(boolean fitOffsets, double tolerance) {
        for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
            double maxStep = 0;
            for (int term = 0; term < scales.length; term++) {
                maxStep = Math.max(maxStep, updateScale(term));
            }
            if (Math.max(maxStep, fitOffsets ? updateOffsets() : 0) < tolerance) {
                return;
            }
        }
    }

    /** Takes a Newton step, clamped to 1 logit per standard deviation for stability, and returns its magnitude. */
    private double updateScale(int term) {
        double sigma = standardDeviations[term];
        if (sigma < 1e-20) {
            return 0;
        }
        double curvature = SCALE_REGULARIZATION * sigma * sigma / (1 + scales[term] * sigma);
        double gradient = curvature * scales[term];
        for (Row row : rows) {
            double[] probabilities = Ranking.softmax(row.logits);
            float[] values = row.terms[term];
            double mean = 0;
            double meanSquare = 0;
            for (int label = 0; label < labelCount; label++) {
                mean += probabilities[label] * values[label];
                meanSquare += probabilities[label] * values[label] * values[label];
            }
            gradient += row.weight * (mean - row.targetMeans[term]);
            curvature += row.weight * (meanSquare - mean * mean);
        }
        double newtonStep = Math.max(-1, Math.min(-gradient / curvature * sigma, 1));
        double change = Math.max(newtonStep / sigma, MIN_SCALE / sigma - scales[term]);
        scales[term] += change;
        for (Row row : rows) {
            for (int label = 0; label < labelCount; label++) {
                row.logits[label] += change * row.terms[term][label];
            }
        }
        return Math.abs(change * sigma);
    }

    /**
     * Takes a diagonal Newton step on all offsets, and returns its largest magnitude. The curvature is doubled because
     * the offsets are updated simultaneously.
     */
    private double updateOffsets() {
        double[] totals = new double[labelCount];
        double[] curvatures = new double[labelCount];
        for (Row row : rows) {
            double[] probabilities = Ranking.softmax(row.logits);
            for (int label = 0; label < labelCount; label++) {
                totals[label] += row.weight * probabilities[label];
                curvatures[label] += row.weight * probabilities[label] * (1 - probabilities[label]);
            }
        }
        double maxStep = 0;
        for (int label = 0; label < labelCount; label++) {
            double residual = targetTotals[label]
                    - totals[label]
                    - offsetRegularization * (offsets[label] - initialOffsets[label]);
            double curvature = 2 * curvatures[label] + offsetRegularization + Double.MIN_NORMAL;
            double change = Math.max(-1, Math.min(residual / curvature, 1));
            offsets[label] += change;
            for (Row row : rows) {
                row.logits[label] += change;
            }
            maxStep = Math.max(maxStep, Math.abs(change));
        }
        return maxStep;
    }
}
