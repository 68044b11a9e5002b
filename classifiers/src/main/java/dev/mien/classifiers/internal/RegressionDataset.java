package dev.mien.classifiers.internal;

import dev.mien.classifiers.Folds;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.RegressionTrainer;
import dev.mien.core.Interval;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.store.Provenance;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;

/** Validated regression targets and their fold assignment, for a {@link RegressionTrainer}. */
public final class RegressionDataset {
    /** The minimum number of people for estimating the prediction error. */
    public static final int MIN_PEOPLE = 10;

    private final LabelledFeatures data;
    private final double[] targets;
    private final int[] folds;
    private final long seed;

    private RegressionDataset(LabelledFeatures data, long seed) {
        this.data = data;
        this.targets = data.numbers();
        this.folds = Folds.ofNumbers(data, Folds.COUNT, seed);
        this.seed = seed;
    }

    /**
     * Parses the targets and assigns the people to five folds, stratified by target.
     *
     * @throws IllegalArgumentException if a label is not numeric, all targets are equal, or there are fewer than
     *     {@link #MIN_PEOPLE} people
     */
    public static RegressionDataset of(LabelledFeatures data, long seed) {
        RegressionDataset dataset = new RegressionDataset(data, seed);
        long personCount = data.people();
        Preconditions.checkArgument(
                personCount >= MIN_PEOPLE, "Regression requires at least %d people; got %d", MIN_PEOPLE, personCount);
        Preconditions.checkArgument(
                dataset.range().width() > 0,
                "Every face has the label %s; regression requires at least two distinct values",
                dataset.target(0));
        return dataset;
    }

    /** Returns a face's regression target. */
    public double target(int faceIndex) {
        return targets[faceIndex];
    }

    /** Returns a face's fold, in {@code [0, Folds.COUNT)}. */
    public int fold(int faceIndex) {
        return folds[faceIndex];
    }

    /** Returns the interval from the minimum to the maximum target. */
    public Interval range() {
        DoubleSummaryStatistics statistics = Arrays.stream(targets).summaryStatistics();
        return new Interval(statistics.getMin(), statistics.getMax());
    }

    /** Creates the provenance of a model trained on this dataset with the given hyperparameters. */
    public Provenance createProvenance(Map<String, ?> parameters) {
        Map<String, Object> merged = new TreeMap<>(parameters);
        merged.put("seed", seed);
        merged.put("faces", data.size());
        return Provenance.of(merged, Map.of(), data.terms());
    }
}
