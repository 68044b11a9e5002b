package dev.mien.classifiers.forest;

import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Prior;
import dev.mien.classifiers.Trainer;
import dev.mien.classifiers.calibration.Calibration;
import dev.mien.classifiers.internal.linear.TrainingSet;
import dev.mien.core.batch.Batch;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.Seeds;
import dev.mien.core.store.Provenance;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * An immutable trainer of {@link RandomForest} models. Each split minimizes Gini impurity over a random subset of
 * {@code sqrt(featureCount)} features. Each configuration method returns a modified copy.
 *
 * <p>Unlike Breiman's algorithm, it discretizes each feature into 256 quantile bins, so training needs one byte per
 * feature value. The bootstrap samples people instead of faces, and the out-of-bag votes calibrate the probabilities.
 */
public final class ForestTrainer implements Trainer<RandomForest> {
    /** A tree and the indices of the people in its bootstrap sample. */
    private record BootstrapTree(DecisionTree tree, BitSet inBagPeople) {}

    private final int treeCount;
    private final Prior prior;
    private final long seed;

    ForestTrainer(int treeCount, Prior prior, long seed) {
        this.treeCount = Preconditions.checkInRange("treeCount", treeCount, 1, 100_000);
        this.prior = prior;
        this.seed = seed;
    }

    /**
     * Sets the number of trees. More trees take longer to train and evaluate, but do not cause overfitting.
     *
     * @param treeCount the number of trees, in [1, 100000]; the default is 150
     * @return a copy of this trainer that uses {@code treeCount}
     * @throws IllegalArgumentException if {@code treeCount} is out of range
     */
    public ForestTrainer trees(int treeCount) {
        return new ForestTrainer(treeCount, prior, seed);
    }

    /**
     * Sets the class prior of the calibrated probabilities.
     *
     * @param prior the class prior; the default is {@link Prior#FREQUENCY}
     * @return a copy of this trainer that uses {@code prior}
     */
    public ForestTrainer prior(Prior prior) {
        return new ForestTrainer(treeCount, prior, seed);
    }

    /**
     * Sets the seed for bootstrap sampling and feature subsampling.
     *
     * @param seed any value; the default is 0
     * @return a copy of this trainer that uses {@code seed}
     */
    public ForestTrainer seed(long seed) {
        return new ForestTrainer(treeCount, prior, seed);
    }

    @Override
    public RandomForest train(LabelledFeatures data, Batch batch) {
        TrainingSet trainingSet = new TrainingSet(data, seed);
        int[] labelIndices = trainingSet.labelIndices();
        int labelCount = trainingSet.labels().size();
        Map<String, Integer> personIndicesById = new HashMap<>();
        int[] personIndices = data.samples().stream()
                .mapToInt(face -> personIndicesById.computeIfAbsent(face.person(), unused -> personIndicesById.size()))
                .toArray();
        List<BinnedFeature> columns = BinnedFeature.binAll(data, batch);
        List<BootstrapTree> bootstrapTrees =
                batch.map("Growing trees", IntStream.range(0, treeCount).boxed().toList(), treeIndex -> {
                    Random random = new Random(Seeds.derive(seed, "tree " + treeIndex));
                    int[] drawCounts = new int[personIndicesById.size()];
                    BitSet inBag = new BitSet();
                    random.ints(drawCounts.length, 0, drawCounts.length).forEach(person -> {
                        drawCounts[person]++;
                        inBag.set(person);
                    });
                    int[] weights = Arrays.stream(personIndices)
                            .map(person -> drawCounts[person])
                            .toArray();
                    return new BootstrapTree(
                            new DecisionTreeBuilder(columns, labelIndices, labelCount, weights, random).build(), inBag);
                });
        List<float[]> outOfBagVotes = batch.map(
                "Calibrating the forest",
                IntStream.range(0, data.size()).boxed().toList(),
                face -> DecisionTree.computeVotes(
                        bootstrapTrees.stream()
                                .filter(candidate -> !candidate.inBagPeople.get(personIndices[face]))
                                .map(BootstrapTree::tree)
                                .toList(),
                        data.samples().get(face).features().toArray(),
                        labelCount));
        return new RandomForest(
                trainingSet.labels(),
                data.space(),
                bootstrapTrees.stream().map(BootstrapTree::tree).toList(),
                Calibration.fit(outOfBagVotes.toArray(float[][]::new), List.of(), labelIndices, prior),
                Provenance.of(
                        Map.of("trainer", "random-forest", "trees", treeCount, "seed", seed),
                        data.counts(),
                        data.terms()));
    }
}
