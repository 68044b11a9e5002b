package dev.mien.classifiers.ordinal;

import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.RegressionTrainer;
import dev.mien.classifiers.internal.CostSearch;
import dev.mien.classifiers.internal.CrossValidatedHyperplane;
import dev.mien.classifiers.internal.RegressionDataset;
import dev.mien.classifiers.svm.BinaryProblem;
import dev.mien.classifiers.svm.BinaryTrainer;
import dev.mien.classifiers.svm.FoldMeans;
import dev.mien.classifiers.svm.Hyperplane;
import dev.mien.classifiers.svm.LinearSvm;
import dev.mien.core.batch.Batch;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Trains an {@link OrdinalRegressor}. Instances are immutable: each option returns a modified copy. */
public final class OrdinalTrainer implements RegressionTrainer<OrdinalRegressor> {
    private static final int MAX_THRESHOLDS = 14;
    private static final int FACES_PER_THRESHOLD = 15;
    private static final int MAX_BINS = 40;
    private static final int FACES_PER_BIN = 8;

    private final @Nullable BinaryTrainer method;
    private final long seed;

    OrdinalTrainer(@Nullable BinaryTrainer method, long seed) {
        this.method = method;
        this.seed = seed;
    }

    /**
     * {@return a copy with a different binary trainer}
     *
     * @param method trains each threshold's classifier; the default is a {@link LinearSvm} whose cost is selected by
     *     cross-validation
     */
    public OrdinalTrainer method(BinaryTrainer method) {
        return new OrdinalTrainer(method, seed);
    }

    /**
     * {@return a copy with a different random seed}
     *
     * @param seed the seed of the fold assignment and the solver; the default is 0
     */
    public OrdinalTrainer seed(long seed) {
        return new OrdinalTrainer(method, seed);
    }

    @Override
    public OrdinalRegressor train(LabelledFeatures data, Batch batch) {
        RegressionDataset dataset = RegressionDataset.of(data, seed);
        TargetBins coarse =
                new TargetBins(data.numbers(), Math.min(data.size() / FACES_PER_THRESHOLD + 2, MAX_THRESHOLDS + 1));
        TargetBins fine = new TargetBins(data.numbers(), Math.min(data.size() / FACES_PER_BIN + 2, MAX_BINS));
        IntFunction<List<BinaryProblem.Example>> examplesForThreshold = threshold -> IntStream.range(0, data.size())
                .mapToObj(faceIndex -> new BinaryProblem.Example(
                        data.samples().get(faceIndex).features(),
                        coarse.findBin(dataset.target(faceIndex)) > threshold,
                        1,
                        dataset.fold(faceIndex)))
                .toList();
        FoldMeans means = FoldMeans.of(examplesForThreshold.apply(0));
        IntFunction<BinaryProblem> problem =
                threshold -> BinaryProblem.of(examplesForThreshold.apply(threshold), means);
        BinaryTrainer binaryTrainer =
                method != null ? method : CostSearch.selectSvm(coarse.binCount() - 1, problem, seed, batch);
        List<CrossValidatedHyperplane> classifiers = batch.map(
                "Training thresholds",
                IntStream.range(0, coarse.binCount() - 1).boxed().toList(),
                threshold -> CrossValidatedHyperplane.fitUnnormalized(
                        problem.apply(threshold), binaryTrainer, seed + threshold));
        BinPosteriorModel posteriorModel =
                new BinPosteriorModel(CrossValidatedHyperplane.stackHeldOutScores(classifiers), fine, dataset);
        BinPosteriorModel.Smoothing smoothing = posteriorModel.selectSmoothing(batch);
        Map<String, Object> parameters = new TreeMap<>(binaryTrainer.parameters());
        parameters.putAll(
                Map.of("trainer", "ordinal", "reach", smoothing.bandwidth(), "shrinkage", smoothing.shrinkage()));
        return new OrdinalRegressor(
                data.space(),
                Hyperplane.toLinearMap(classifiers.stream()
                                .map(CrossValidatedHyperplane::hyperplane)
                                .toList())
                        .quantized(),
                posteriorModel.fit(smoothing),
                CdfRecalibration.fit(posteriorModel.computeHeldOutPitIntervals(smoothing)),
                fine.computeQuantiles(),
                dataset.createProvenance(parameters));
    }
}
