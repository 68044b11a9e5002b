package dev.mien.classifiers.powerset;

import dev.mien.core.Ranking;
import dev.mien.core.batch.Batch;
import dev.mien.core.math.Lda;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Selects a powerset's hyperparameters by the log loss of its calibrated probabilities on held-out people. */
final class HyperparameterSearch {
    /**
     * A hyperparameter setting with its calibration and validation loss.
     *
     * @param neighborCount the k of k-nearest neighbors, or 0 for the nearest-mean scorer
     */
    record Candidate(
            int componentCount, double shrinkage, int neighborCount, PowersetCalibration calibration, double loss) {}

    /** Added to each probability to bound the log loss of a single face. */
    private static final double PROBABILITY_EPSILON = 1e-9;

    private final List<FoldSplit> folds;
    private final CombinationIndex combinations;
    private final List<AttributeMarginal> tuningMarginals;

    /** Creates a search over {@code folds} that minimizes the summed log loss of {@code tuningMarginals}. */
    HyperparameterSearch(
            List<FoldSplit> folds, CombinationIndex combinations, List<AttributeMarginal> tuningMarginals) {
        this.folds = folds;
        this.combinations = combinations;
        this.tuningMarginals = tuningMarginals;
    }

    /**
     * Grid-searches the component count and shrinkage with the nearest-mean scorer. Ties select the first candidate.
     */
    Candidate selectSubspace(List<Integer> componentCounts, List<Double> shrinkages, Batch batch) {
        return selectBest(batch.map("Tuning the component count", componentCounts, componentCount -> {
            List<Lda> unregularized =
                    folds.stream().map(fold -> fold.fitLda(componentCount)).toList();
            return selectBest(shrinkages.stream()
                    .map(shrinkage -> evaluateNearestMean(unregularized, componentCount, shrinkage))
                    .toList());
        }));
    }

    /** Selects the best of the ascending {@code neighborCounts} in a fixed subspace. */
    Candidate selectNeighborCount(Candidate subspace, List<Integer> neighborCounts, Batch batch) {
        List<FoldNeighbors> foldNeighbors = batch.map("Finding neighbors", folds, fold -> {
            Lda lda = fold.fitLda(subspace.componentCount).shrunk(subspace.shrinkage);
            KnnScorer scorer =
                    fold.createKnnScorer(lda, subspace.componentCount, neighborCounts.get(neighborCounts.size() - 1));
            return new FoldNeighbors(
                    fold, scorer, List.of(scorer.findNeighbors(fold.projectHeldOut(lda, subspace.componentCount))));
        });
        return selectBest(batch.map("Tuning the neighbor count", neighborCounts, count -> {
            List<ScoredSample> samples = new ArrayList<>();
            for (FoldNeighbors entry : foldNeighbors) {
                for (int n = 0; n < entry.neighbors.size(); n++) {
                    samples.add(new ScoredSample(
                            entry.scorer.computeVoteScores(entry.neighbors.get(n), count),
                            entry.fold.getHeldOutLabel(n)));
                }
            }
            return evaluateCandidate(subspace.componentCount, subspace.shrinkage, count, samples);
        }));
    }

    private Candidate evaluateNearestMean(List<Lda> unregularized, int componentCount, double shrinkage) {
        List<ScoredSample> samples = new ArrayList<>();
        for (int fold = 0; fold < folds.size(); fold++) {
            Lda lda = unregularized.get(fold).shrunk(shrinkage);
            ClassScorer scorer = NearestMeanScorer.of(lda, combinations.size());
            float[][] points = folds.get(fold).projectHeldOut(lda, componentCount);
            for (int n = 0; n < points.length; n++) {
                samples.add(new ScoredSample(
                        scorer.computeScores(points[n]), folds.get(fold).getHeldOutLabel(n)));
            }
        }
        return evaluateCandidate(componentCount, shrinkage, 0, samples);
    }

    private Candidate evaluateCandidate(
            int componentCount, double shrinkage, int neighborCount, List<ScoredSample> samples) {
        PowersetCalibration calibration = PowersetCalibration.fit(combinations, samples);
        double loss = 0;
        for (ScoredSample sample : samples) {
            double[] logits = calibration.computeLogits(sample.scores());
            for (AttributeMarginal attribute : tuningMarginals) {
                loss -= Math.log(PROBABILITY_EPSILON
                        + Ranking.softmax(attribute.marginalize(logits))[attribute.getValueIndex(sample.label())]);
            }
        }
        return new Candidate(componentCount, shrinkage, neighborCount, calibration, loss);
    }

    private static Candidate selectBest(List<Candidate> candidates) {
        return candidates.stream()
                .min(Comparator.comparingDouble(Candidate::loss))
                .orElseThrow();
    }

    private record FoldNeighbors(FoldSplit fold, KnnScorer scorer, List<int[]> neighbors) {}
}
