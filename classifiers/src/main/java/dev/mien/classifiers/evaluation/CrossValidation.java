package dev.mien.classifiers.evaluation;

import dev.mien.classifiers.Classifier;
import dev.mien.classifiers.Folds;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Prior;
import dev.mien.classifiers.RegressionTrainer;
import dev.mien.classifiers.Regressor;
import dev.mien.classifiers.Sample;
import dev.mien.classifiers.Trainer;
import dev.mien.classifiers.internal.RegressionDataset;
import dev.mien.classifiers.internal.linear.TrainingSet;
import dev.mien.core.batch.Batch;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.Seeds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * Group k-fold cross-validation: tests a trainer on each fold after training it on the others. No person occurs in both
 * the training and the test set of a fold. Instances are immutable.
 */
public final class CrossValidation {
    private final LabelledFeatures data;
    private final int[] folds;

    private CrossValidation(LabelledFeatures data, int[] folds) {
        this.data = data;
        this.folds = folds;
    }

    /**
     * {@return a cross-validation with folds stratified by label and grouped by person}
     *
     * @param data the labeled faces
     * @param foldCount the number of folds, at least 2
     * @param seed the seed of the fold assignment
     * @throws IllegalArgumentException if {@code foldCount} is less than 2, or all people are assigned to one fold
     */
    public static CrossValidation of(LabelledFeatures data, int foldCount, long seed) {
        return withFolds(data, Folds.of(data, foldCount, seed));
    }

    /**
     * {@return a cross-validation with explicit folds}
     *
     * @param data the labeled faces
     * @param folds the fold id of each face; the array is copied
     * @throws IllegalArgumentException if {@code folds.length} differs from {@code data.size()}, there is only one
     *     fold, or a person occurs in two folds
     */
    public static CrossValidation withFolds(LabelledFeatures data, int[] folds) {
        Preconditions.checkArgument(
                folds.length == data.size(),
                "folds.length is %d; expected data.size() = %d",
                folds.length,
                data.size());
        Preconditions.checkArgument(
                Arrays.stream(folds).distinct().count() > 1,
                "All faces are in fold %d; cross-validation requires at least two folds",
                folds[0]);
        Map<String, Integer> foldOfPerson = new HashMap<>();
        for (int faceIndex = 0; faceIndex < folds.length; faceIndex++) {
            String person = data.samples().get(faceIndex).person();
            Integer previousFold = foldOfPerson.put(person, folds[faceIndex]);
            Preconditions.checkArgument(
                    previousFold == null || previousFold == folds[faceIndex],
                    "%s is in folds %s and %d; expected all faces of a person to be in one fold",
                    person,
                    String.valueOf(previousFold),
                    folds[faceIndex]);
        }
        return new CrossValidation(data, folds.clone());
    }

    /**
     * Cross-validates a classifier. A label with fewer than {@link Trainer#minPeoplePerLabel()} training people is
     * excluded from that fold's training set, and its test faces count as errors.
     *
     * @param trainer trains one classifier per fold
     * @param batch supplies the executor and receives progress events
     * @return one out-of-fold prediction per face, in sample order
     * @throws IllegalArgumentException if a fold has fewer than two labels with enough training people
     */
    public Evaluation evaluate(Trainer<?> trainer, Batch batch) {
        return evaluate(trainer, trainer.minPeoplePerLabel(), batch);
    }

    private Evaluation evaluate(Trainer<?> trainer, int minPeoplePerLabel, Batch batch) {
        Preconditions.checkArgument(
                data.peoplePerLabel().values().stream().anyMatch(personCount -> personCount > 1),
                "Cross-validation needs more people: every label has 1, but training and testing require at least 2");
        List<Prediction> predictions = new ArrayList<>();
        Prior prior = Prior.FREQUENCY;
        for (int fold : listFoldIds()) {
            Classifier classifier = trainer.train(
                    selectTrainableLabels(data.select(faceIndex -> folds[faceIndex] != fold), minPeoplePerLabel),
                    batch);
            predictions.addAll(Evaluation.predict(classifier, data, faceIndex -> folds[faceIndex] == fold, batch));
            prior = classifier.prior();
        }
        predictions.sort(Comparator.comparingInt(Prediction::face));
        return new Evaluation(predictions, prior);
    }

    /**
     * Cross-validates a regressor.
     *
     * @param trainer trains one regressor per fold
     * @param batch supplies the executor and receives progress events
     * @return one out-of-fold prediction per face, in sample order
     * @throws IllegalArgumentException if a label is not numeric, or a fold has fewer than 10 training people
     */
    public NumberEvaluation evaluateNumbers(RegressionTrainer<?> trainer, Batch batch) {
        List<NumberPrediction> predictions = new ArrayList<>();
        for (int fold : listFoldIds()) {
            LabelledFeatures training = data.select(faceIndex -> folds[faceIndex] != fold);
            Preconditions.checkArgument(
                    training.people() >= RegressionDataset.MIN_PEOPLE,
                    "Cross-validation needs more people: a fold has %d training people; expected at least %d",
                    training.people(),
                    RegressionDataset.MIN_PEOPLE);
            Regressor regressor = trainer.train(training, batch);
            predictions.addAll(NumberEvaluation.predict(regressor, data, faceIndex -> folds[faceIndex] == fold, batch));
        }
        predictions.sort(Comparator.comparingInt(NumberPrediction::face));
        return new NumberEvaluation(predictions);
    }

    /**
     * Computes a learning curve. The training subsets are nested, and the test faces are the same for every size.
     *
     * @param trainer trains one classifier per fold and size
     * @param sizes the maximum numbers of training people per label, each at least 2
     * @param seed the seed of the subsampling
     * @param batch supplies the executor and receives progress events
     * @return the evaluation for each size
     * @throws IllegalArgumentException if a size is less than 2, or there are too few people to {@link #evaluate}
     */
    public SortedMap<Integer, Evaluation> learningCurve(
            Trainer<?> trainer, List<Integer> sizes, long seed, Batch batch) {
        SortedMap<Integer, Evaluation> curve = new TreeMap<>();
        for (int size : sizes) {
            Preconditions.checkAtLeast("An element of sizes", size, TrainingSet.MIN_PEOPLE);
            curve.put(
                    size,
                    evaluate(
                            (training, foldBatch) -> trainer.train(subsamplePeople(training, size, seed), foldBatch),
                            trainer.minPeoplePerLabel(),
                            batch));
        }
        return curve;
    }

    private int[] listFoldIds() {
        return Arrays.stream(folds).distinct().sorted().toArray();
    }

    private static LabelledFeatures selectTrainableLabels(LabelledFeatures training, int minPeople) {
        Map<String, Integer> personCounts = training.peoplePerLabel();
        Predicate<String> hasMinPeople = label -> personCounts.getOrDefault(label, 0) >= minPeople;
        Preconditions.checkArgument(
                personCounts.keySet().stream().filter(hasMinPeople).count() > 1,
                "Cross-validation needs more people: a fold's training people per label are %s;"
                        + " expected at least two labels with %d each",
                personCounts,
                minPeople);
        return training.select(
                faceIndex -> hasMinPeople.test(training.samples().get(faceIndex).label()));
    }

    private static LabelledFeatures subsamplePeople(LabelledFeatures training, int peoplePerLabel, long seed) {
        Map<String, Set<String>> selectedPeople = new HashMap<>();
        training.samples().stream()
                .sorted(Comparator.comparingLong(sample -> Seeds.derive(seed, "learning curve", sample.person())))
                .forEach(sample -> {
                    Set<String> people = selectedPeople.computeIfAbsent(sample.label(), unused -> new HashSet<>());
                    if (people.size() < peoplePerLabel) {
                        people.add(sample.person());
                    }
                });
        return training.select(faceIndex -> {
            Sample sample = training.samples().get(faceIndex);
            return selectedPeople.getOrDefault(sample.label(), Set.of()).contains(sample.person());
        });
    }
}
