package dev.mien.classifiers.linear;

import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Prior;
import dev.mien.classifiers.Trainer;
import dev.mien.classifiers.internal.CostSearch;
import dev.mien.classifiers.internal.CrossValidatedHyperplane;
import dev.mien.classifiers.internal.linear.LinearRankerFactory;
import dev.mien.classifiers.internal.linear.TrainingSet;
import dev.mien.classifiers.svm.BinaryProblem;
import dev.mien.classifiers.svm.BinaryTrainer;
import dev.mien.classifiers.svm.FoldMeans;
import dev.mien.classifiers.svm.LinearSvm;
import dev.mien.core.batch.Batch;
import dev.mien.core.internal.CaseInsensitiveSeeds;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One-vs-rest training of a {@link LinearRanker}: one binary classifier per label, on centered features with balanced
 * class weights. It requires one fit per label instead of one per pair, but yields no pairwise attributes. Instances
 * are immutable: each option returns a modified copy.
 */
public final class OneAgainstAll implements Trainer<LinearRanker> {
    private final @Nullable BinaryTrainer method;
    private final Prior prior;
    private final long seed;

    private OneAgainstAll(@Nullable BinaryTrainer method, Prior prior, long seed) {
        this.method = method;
        this.prior = prior;
        this.seed = seed;
    }

    /** {@return a trainer with the default settings} */
    public static OneAgainstAll trainer() {
        return new OneAgainstAll(null, Prior.FREQUENCY, 0);
    }

    /**
     * {@return a copy with a different binary trainer}
     *
     * @param method trains each label's classifier; the default is a {@link LinearSvm} whose cost is selected by
     *     cross-validation
     */
    public OneAgainstAll method(BinaryTrainer method) {
        return new OneAgainstAll(method, prior, seed);
    }

    /**
     * {@return a copy with a different class prior}
     *
     * @param prior the prior of the calibrated probabilities; the default is {@link Prior#FREQUENCY}
     */
    public OneAgainstAll prior(Prior prior) {
        return new OneAgainstAll(method, prior, seed);
    }

    /**
     * {@return a copy with a different random seed}
     *
     * @param seed the seed of the fold assignment and the solver; the default is 0
     */
    public OneAgainstAll seed(long seed) {
        return new OneAgainstAll(method, prior, seed);
    }

    @Override
    public LinearRanker train(LabelledFeatures data, Batch batch) {
        TrainingSet trainingSet = new TrainingSet(data, seed);
        FoldMeans means = trainingSet.computeMeans();
        boolean isBinary = trainingSet.labels().size() == 2;
        int problemCount = isBinary ? 1 : trainingSet.labels().size();
        List<String> labels = trainingSet.labels();
        List<Integer> labelOrder = labels.stream()
                .sorted(CaseInsensitiveSeeds.ORDER)
                .map(labels::indexOf)
                .toList();
        BinaryTrainer binaryTrainer = method != null
                ? method
                : CostSearch.selectSvm(
                        problemCount, rank -> createProblem(trainingSet, labelOrder.get(rank), means), seed, batch);
        List<CrossValidatedHyperplane> fitted = batch.map(
                "Training labels",
                labelOrder.subList(0, problemCount),
                label -> CrossValidatedHyperplane.fitNormalized(
                        createProblem(trainingSet, label, means),
                        binaryTrainer,
                        CaseInsensitiveSeeds.derive(seed, labels.get(label))));
        List<CrossValidatedHyperplane> classifiers = IntStream.range(0, labels.size())
                .map(labelOrder::indexOf)
                .mapToObj(rank ->
                        rank < problemCount ? fitted.get(rank) : fitted.get(0).negate())
                .toList();
        return LinearRankerFactory.createWithSharedAxes(
                trainingSet,
                classifiers.stream().map(CrossValidatedHyperplane::hyperplane).toList(),
                CrossValidatedHyperplane.stackHeldOutScores(classifiers),
                prior,
                trainingSet.createProvenance(binaryTrainer, Map.of("trainer", "one-against-all", "seed", seed)),
                batch);
    }

    private static BinaryProblem createProblem(TrainingSet trainingSet, int label, FoldMeans means) {
        int[] labelIndices = trainingSet.labelIndices();
        return BinaryProblem.of(
                        IntStream.range(0, labelIndices.length)
                                .mapToObj(faceIndex ->
                                        trainingSet.createExample(faceIndex, labelIndices[faceIndex] == label))
                                .toList(),
                        means)
                .balanced();
    }
}
