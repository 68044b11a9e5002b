package dev.mien.classifiers.internal;

import dev.mien.classifiers.svm.BinaryProblem;
import dev.mien.classifiers.svm.CrossFit;
import dev.mien.classifiers.svm.LinearSvm;
import dev.mien.core.batch.Batch;
import dev.mien.core.internal.Preconditions;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Selects an SVM's cost by hill climbing on a geometric grid, maximizing the cross-validated ROC AUC. The initial cost
 * is inversely proportional to the features' total variance, so the search is invariant to the feature scale.
 */
public final class CostSearch {
    /** The initial cost, for examples at a mean squared distance of 1 from their center. */
    private static final double INITIAL_COST = 1;

    private static final double STEP_FACTOR = 3;
    private static final int MAX_STEPS = 3;
    private static final int MAX_PROBLEMS = 4;

    /** The minimum relative reduction of the ranking loss for a step to be accepted. */
    private static final double MIN_RELATIVE_IMPROVEMENT = 0.01;

    private final List<BinaryProblem> problems;
    private final long seed;
    private final Batch batch;
    private final double meanSquaredDistance;

    private CostSearch(List<BinaryProblem> problems, long seed, Batch batch) {
        this.problems = problems;
        this.seed = seed;
        this.batch = batch;
        this.meanSquaredDistance = problems.get(0).spread();
    }

    /**
     * Returns the SVM, with intercept, that has the lowest loss on up to four evenly spaced problems among
     * {@code problemCount}. All problems must have the same feature space.
     */
    public static LinearSvm selectSvm(
            int problemCount, IntFunction<BinaryProblem> problemFactory, long seed, Batch batch) {
        int sampledCount = Math.min(Preconditions.checkAtLeast("problemCount", problemCount, 1), MAX_PROBLEMS);
        List<BinaryProblem> sampledProblems = IntStream.range(0, sampledCount)
                .mapToObj(i -> problemFactory.apply((2 * i + 1) * problemCount / (2 * sampledCount)))
                .toList();
        return new CostSearch(sampledProblems, seed, batch).searchCost();
    }

    private LinearSvm searchCost() {
        double[] initialLosses = computeLosses(0, -1);
        int direction = initialLosses[0] < initialLosses[1] ? 1 : -1;
        int bestStep = Math.min(0, direction);
        double minLoss = Math.min(initialLosses[0], initialLosses[1]);
        while (Math.abs(bestStep) < MAX_STEPS) {
            double nextLoss = computeLosses(bestStep + direction)[0];
            if (nextLoss >= (1 - MIN_RELATIVE_IMPROVEMENT) * minLoss) {
                break;
            }
            bestStep += direction;
            minLoss = nextLoss;
        }
        return createSvm(bestStep);
    }

    private LinearSvm createSvm(int steps) {
        return LinearSvm.withCost(INITIAL_COST / meanSquaredDistance * Math.pow(STEP_FACTOR, steps))
                .intercept(Math.sqrt(meanSquaredDistance) / 3);
    }

    private double[] computeLosses(int... steps) {
        int problemCount = problems.size();
        List<Double> losses = batch.map(
                "Tuning the cost",
                IntStream.range(0, steps.length * problemCount).boxed().toList(),
                i -> computeRankingLoss(createSvm(steps[i / problemCount]), problems.get(i % problemCount)));
        double[] sums = new double[steps.length];
        for (int i = 0; i < losses.size(); i++) {
            sums[i / problemCount] += losses.get(i);
        }
        return sums;
    }

    /** Returns 1 - AUC: the fraction of within-fold positive-negative pairs whose held-out scores are misordered. */
    private double computeRankingLoss(LinearSvm svm, BinaryProblem problem) {
        record ScoredExample(BinaryProblem.Example example, double score) {}
        CrossFit fit = svm.crossFit(problem, seed);
        List<ScoredExample> ascending = problem.examples().stream()
                .map(example -> new ScoredExample(example, fit.computeHeldOutScore(example)))
                .sorted(Comparator.comparingDouble(ScoredExample::score))
                .toList();
        double[] positives = new double[BinaryProblem.FOLD_COUNT];
        double[] negatives = new double[BinaryProblem.FOLD_COUNT];
        double misorderedCount = 0;
        for (ScoredExample scored : ascending) {
            int fold = scored.example.fold();
            (scored.example.positive() ? positives : negatives)[fold]++;
            misorderedCount += scored.example.positive() ? 0 : positives[fold];
        }
        double pairCount = IntStream.range(0, BinaryProblem.FOLD_COUNT)
                .mapToDouble(fold -> positives[fold] * negatives[fold])
                .sum();
        return misorderedCount / Math.max(1, pairCount);
    }
}
