package dev.mien.classifiers.internal.pairwise;

import dev.mien.classifiers.linear.LinearRanker;
import dev.mien.classifiers.pairwise.Pair;
import dev.mien.classifiers.pairwise.PairwiseAttributeModel;
import dev.mien.core.FeatureSpace;
import dev.mien.core.math.LinearMap;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Collects the trained pairs of a {@link PairwisePlan}, in any order, into one model. Not thread-safe. */
public final class PairwiseModelAssembler {
    private final List<String> labels;
    private final CenteringReference centering;
    private final LinearMap.Builder attributes;
    private final SortedMap<Integer, PairStatistics> pairStatistics = new TreeMap<>();

    PairwiseModelAssembler(List<String> labels, FeatureSpace space, CenteringReference centering) {
        this.labels = labels;
        this.centering = centering;
        this.attributes = LinearMap.builder(space.length(), Math.toIntExact(PairOrder.countPairs(labels.size())));
    }

    /** Adds one trained pair. */
    public void addPair(Pair pair, TrainedPair trained) {
        int pairIndex = PairOrder.findIndex(pair, labels);
        attributes.output(
                pairIndex, trained.hyperplane().weights(), trained.hyperplane().offset());
        pairStatistics.put(pairIndex, trained.statistics());
    }

    /** Builds the model. Every pair must have been added. */
    public PairwiseAttributeModel buildModel(LinearRanker ranker) {
        return new PairwiseModel(
                ranker, List.of(attributes.build()), List.copyOf(pairStatistics.values()), Optional.of(centering));
    }
}
