package dev.mien.classifiers.forest;

import dev.mien.classifiers.Classifier;
import dev.mien.classifiers.Prior;
import dev.mien.classifiers.calibration.Calibration;
import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.Ranking;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.store.Codec;
import dev.mien.core.store.Codecs;
import dev.mien.core.store.Provenance;
import java.util.List;

/**
 * A random forest (Breiman, 2001): an ensemble of unpruned decision trees, each trained on a bootstrap sample, whose
 * vote fractions are calibrated to probabilities. Instances are immutable and thread-safe.
 *
 * <pre>{@code
 * RandomForest forest = RandomForest.trainer().trees(300).train(faces.features());
 * FaceClassifier.of(pipeline, forest).save(file);
 * }</pre>
 */
public final class RandomForest implements Classifier {
    static final Codec<RandomForest> CODEC = Codec.of(
            "random-forest",
            RandomForest.class,
            (forest, out) -> out.texts("labels", forest.labels)
                    .part("space", forest.space)
                    .parts("trees", forest.trees)
                    .part("calibration", forest.calibration)
                    .part("provenance", forest.provenance),
            in -> new RandomForest(
                    in.texts("labels"),
                    in.part("space", FeatureSpace.class),
                    in.parts("trees", DecisionTree.class),
                    in.part("calibration", Calibration.class),
                    in.part("provenance", Provenance.class)));

    private final List<String> labels;
    private final FeatureSpace space;
    private final List<DecisionTree> trees;
    private final Calibration calibration;
    private final Provenance provenance;

    RandomForest(
            List<String> labels,
            FeatureSpace space,
            List<DecisionTree> trees,
            Calibration calibration,
            Provenance provenance) {
        Preconditions.checkAtLeast("trees.size()", trees.size(), 1);
        Preconditions.checkArgument(
                calibration.scores() == labels.size() && calibration.labels() == labels.size(),
                "calibration has %d scores and %d labels; expected labelCount = %d for both",
                calibration.scores(),
                calibration.labels(),
                labels.size());
        Preconditions.checkArgument(
                trees.stream().allMatch(tree -> tree.isValidFor(space.length(), labels.size())),
                "a tree has an invalid node; expected forward child indices, %d labels and feature space %s",
                labels.size(),
                space);
        this.labels = List.copyOf(labels);
        this.space = space;
        this.trees = List.copyOf(trees);
        this.calibration = calibration;
        this.provenance = provenance;
    }

    /** {@return a trainer with the default settings, which use 150 trees as in Islam et al. (2015)} */
    public static ForestTrainer trainer() {
        return new ForestTrainer(150, Prior.FREQUENCY, 0);
    }

    /** {@return the codecs of all built-in types, which are {@link Codecs#installed()}} */
    public static Codecs codecs() {
        return Codecs.installed();
    }

    /**
     * Computes the uncalibrated votes of the trees.
     *
     * @param features the features of a face
     * @return the fraction of trees that predict each label, in the order of {@link #labels()}
     * @throws IllegalArgumentException if {@code features} is not in this model's feature space
     */
    public float[] votes(FeatureVector features) {
        space.checkContains(features);
        return DecisionTree.computeVotes(trees, features.toArray(), labels.size());
    }

    @Override
    public Ranking rank(FeatureVector features) {
        return Ranking.ofLogits(labels, calibration.computeLogits(votes(features)));
    }

    @Override
    public List<String> labels() {
        return labels;
    }

    @Override
    public FeatureSpace space() {
        return space;
    }

    @Override
    public Provenance provenance() {
        return provenance;
    }

    @Override
    public Prior prior() {
        return calibration.prior();
    }

    @Override
    public String toString() {
        return "RandomForest[treeCount=" + trees.size() + ", labelCount=" + labels.size() + ", featureCount="
                + space.length() + "]";
    }
}
