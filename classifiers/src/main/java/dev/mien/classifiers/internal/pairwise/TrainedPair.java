package dev.mien.classifiers.internal.pairwise;

import dev.mien.classifiers.svm.BinaryProblem;
import dev.mien.classifiers.svm.CrossFit;
import dev.mien.classifiers.svm.Hyperplane;
import dev.mien.core.store.Codec;
import dev.mien.core.store.Codecs;
import java.util.List;

/** The hyperplane and cross-validation results of one pair of a {@link PairwisePlan}. Instances are immutable. */
public final class TrainedPair {
    static final Codecs CODECS = Codecs.of(
            Hyperplane.CODEC,
            PairStatistics.CODEC,
            Codec.of(
                    "trained-pair",
                    TrainedPair.class,
                    (pair, out) -> out.part("plane", pair.hyperplane).part("record", pair.statistics),
                    in -> new TrainedPair(
                            in.part("plane", Hyperplane.class), in.part("record", PairStatistics.class))));

    private final Hyperplane hyperplane;
    private final PairStatistics statistics;

    TrainedPair(Hyperplane hyperplane, PairStatistics statistics) {
        this.hyperplane = hyperplane;
        this.statistics = statistics;
    }

    /** Extracts the full-fit hyperplane, and computes the held-out corrections and the balanced accuracy. */
    static TrainedPair of(String key, BinaryProblem problem, CrossFit fit) {
        List<BinaryProblem.Example> examples = problem.examples();
        float[] corrections = new float[examples.size()];
        double[] correctCounts = new double[2];
        int[] counts = new int[2];
        for (int i = 0; i < corrections.length; i++) {
            BinaryProblem.Example example = examples.get(i);
            double heldOut = fit.computeHeldOutScore(example);
            corrections[i] =
                    (float) (heldOut - fit.fullFit().score(example.features().values()));
            correctCounts[example.positive() ? 1 : 0] += (1 + Math.signum(example.sign() * heldOut)) / 2;
            counts[example.positive() ? 1 : 0]++;
        }
        double accuracy = (correctCounts[0] / counts[0] + correctCounts[1] / counts[1]) / 2;
        return new TrainedPair(fit.fullFit(), new PairStatistics(key, accuracy, corrections));
    }

    Hyperplane hyperplane() {
        return hyperplane;
    }

    PairStatistics statistics() {
        return statistics;
    }
}
