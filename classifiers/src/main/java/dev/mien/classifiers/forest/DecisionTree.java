package dev.mien.classifiers.forest;

import dev.mien.core.internal.Preconditions;
import dev.mien.core.store.Codec;
import java.util.List;
import java.util.stream.IntStream;

/** A decision tree in flat arrays. Node 0 is the root, and the children of a node are adjacent and follow it. */
final class DecisionTree {
    static final Codec<DecisionTree> CODEC = Codec.of(
            "decision-tree",
            DecisionTree.class,
            (tree, out) -> out.ints("features", tree.features)
                    .floats("ceilings", tree.thresholds)
                    .ints("targets", tree.targets),
            in -> new DecisionTree(in.ints("features"), in.floats("ceilings"), in.ints("targets")));

    /** The feature index that marks a leaf node. */
    static final int LEAF = -1;

    private final int[] features;
    private final float[] thresholds;
    /** The label index of a leaf, or the left child of an internal node, which takes values up to the threshold. */
    private final int[] targets;

    DecisionTree(int[] features, float[] thresholds, int[] targets) {
        Preconditions.checkArgument(
                features.length > 0 && features.length == thresholds.length && features.length == targets.length,
                "features, thresholds and targets have lengths %d, %d and %d; expected equal, positive lengths",
                features.length,
                thresholds.length,
                targets.length);
        this.features = features;
        this.thresholds = thresholds;
        this.targets = targets;
    }

    /** Returns the fraction of {@code trees} that predict each label. */
    static float[] computeVotes(List<DecisionTree> trees, float[] values, int labelCount) {
        float[] votes = new float[labelCount];
        for (DecisionTree tree : trees) {
            votes[tree.predictLabel(values)] += 1f / trees.size();
        }
        return votes;
    }

    private int predictLabel(float[] values) {
        int node = 0;
        while (features[node] != LEAF) {
            node = targets[node] + (values[features[node]] <= thresholds[node] ? 0 : 1);
        }
        return targets[node];
    }

    /** Tests that all feature, child and label indices are in range, and that the tree has no cycle. */
    boolean isValidFor(int featureCount, int labelCount) {
        return IntStream.range(0, features.length)
                .allMatch(node -> features[node] == LEAF
                        ? targets[node] >= 0 && targets[node] < labelCount
                        : features[node] >= 0
                                && features[node] < featureCount
                                && targets[node] > node
                                && targets[node] < features.length - 1);
    }
}
