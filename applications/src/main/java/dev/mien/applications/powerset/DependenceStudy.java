package dev.mien.applications.powerset;

import dev.mien.classifiers.Attribute;
import dev.mien.classifiers.Classifier;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Trainer;
import dev.mien.classifiers.evaluation.CrossValidation;
import dev.mien.classifiers.evaluation.Evaluation;
import dev.mien.classifiers.evaluation.Prediction;
import dev.mien.classifiers.internal.linear.TrainingSet;
import dev.mien.core.batch.Batch;
import dev.mien.core.internal.Preconditions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The test by Bekios-Calfa, Buenaposada and Baumela of whether the appearance of a label depends on another attribute.
 * The faces are stratified by that attribute. One pooled classifier is trained on all strata and one classifier on each
 * stratum, and each is tested on every stratum. If a stratum's classifier outperforms the pooled one on that stratum
 * despite having less training data, a powerset is likely to improve accuracy.
 */
public final class DependenceStudy {
    private final List<String> sampleStrata;
    private final Evaluation pooled;
    private final SortedMap<String, Evaluation> stratumEvaluations;

    private DependenceStudy(
            List<String> sampleStrata, Evaluation pooled, SortedMap<String, Evaluation> stratumEvaluations) {
        this.sampleStrata = sampleStrata;
        this.pooled = pooled;
        this.stratumEvaluations = stratumEvaluations;
    }

    /**
     * Runs one cross-validation for the pooled classifier and one per stratum. A stratum has no classifier if any of
     * its training folds lacks two labels with two people each.
     *
     * @param faces the labeled faces
     * @param attribute the attribute whose values define the strata
     * @param folds a cross-validation of {@code faces}
     * @param trainer trains every classifier
     * @param batch the executor and progress listener
     * @return the study
     * @throws IllegalArgumentException if {@code folds} and {@code faces} differ in size
     */
    public static DependenceStudy of(
            LabelledFeatures faces, Attribute attribute, CrossValidation folds, Trainer<?> trainer, Batch batch) {
        List<String> sampleStrata = faces.samples().stream().map(attribute::of).toList();
        Evaluation pooled = folds.evaluate(trainer, batch);
        Preconditions.checkArgument(
                pooled.predictions().size() == faces.size(),
                "folds has %d faces; expected faces.size() = %d",
                pooled.predictions().size(),
                faces.size());
        SortedMap<String, Evaluation> stratumEvaluations = new TreeMap<>();
        for (String stratum : new TreeSet<>(sampleStrata)) {
            Trainer<Classifier> stratumTrainer = (training, trainingBatch) ->
                    trainer.train(selectStratum(training, attribute, stratum), trainingBatch);
            tryEvaluate(folds, stratumTrainer, batch).ifPresent(result -> stratumEvaluations.put(stratum, result));
        }
        return new DependenceStudy(sampleStrata, pooled, stratumEvaluations);
    }

    private static Optional<Evaluation> tryEvaluate(CrossValidation folds, Trainer<?> stratumTrainer, Batch batch) {
        try {
            return Optional.of(folds.evaluate(stratumTrainer, batch));
        } catch (InsufficientDataException e) {
            return Optional.empty();
        }
    }

    /** Selects a stratum's faces, excluding the labels that have too few people in it. */
    private static LabelledFeatures selectStratum(LabelledFeatures training, Attribute attribute, String stratum) {
        List<String> values = training.samples().stream().map(attribute::of).toList();
        if (!values.contains(stratum)) {
            throw new InsufficientDataException();
        }
        LabelledFeatures subset =
                training.select(faceIndex -> values.get(faceIndex).equals(stratum));
        Map<String, Integer> personCountByLabel = subset.peoplePerLabel();
        personCountByLabel.values().removeIf(count -> count < TrainingSet.MIN_PEOPLE);
        if (personCountByLabel.size() < 2) {
            throw new InsufficientDataException();
        }
        return subset.select(faceIndex ->
                personCountByLabel.containsKey(subset.samples().get(faceIndex).label()));
    }

    /** {@return the predictions of the classifier that was trained on all strata} */
    public Evaluation pooledEvaluation() {
        return pooled;
    }

    /** {@return the predictions of each stratum's classifier for the faces of all strata, by training stratum} */
    public SortedMap<String, Evaluation> stratumEvaluations() {
        return Collections.unmodifiableSortedMap(stratumEvaluations);
    }

    /**
     * {@return each face's prediction by the classifier of its true stratum} A stratum without a classifier uses the
     * pooled one.
     */
    public Evaluation matchedEvaluation() {
        return new Evaluation(
                pooled.predictions().stream()
                        .map(Prediction::face)
                        .map(faceIndex -> stratumEvaluations
                                .getOrDefault(sampleStrata.get(faceIndex), pooled)
                                .predictions()
                                .get(faceIndex))
                        .toList(),
                pooled.prior());
    }

    /**
     * Splits an evaluation by test stratum.
     *
     * @param evaluation an evaluation of this study's faces
     * @return the predictions for each stratum
     */
    public SortedMap<String, Evaluation> splitByStratum(Evaluation evaluation) {
        return evaluation.by(prediction -> sampleStrata.get(prediction.face()));
    }

    /** Returns a table of accuracies in percent, with a row per training stratum and a column per test stratum. */
    @Override
    public String toString() {
        List<List<String>> rows = new ArrayList<>();
        List<String> header = new ArrayList<>(List.of("Trained on"));
        header.addAll(splitByStratum(pooled).keySet());
        header.add("All");
        rows.add(header);
        rows.add(formatRow(
                "Faces", pooled, subset -> Integer.toString(subset.predictions().size())));
        rows.add(formatRow("All", pooled, DependenceStudy::formatAccuracy));
        stratumEvaluations.forEach(
                (stratum, result) -> rows.add(formatRow(stratum, result, DependenceStudy::formatAccuracy)));
        rows.add(formatRow("Own stratum", matchedEvaluation(), DependenceStudy::formatAccuracy));
        int columnWidth = rows.stream()
                .flatMap(List::stream)
                .mapToInt(String::length)
                .max()
                .orElseThrow();
        return rows.stream()
                .map(row -> row.stream()
                        .map(cell -> " ".repeat(columnWidth - cell.length()) + cell)
                        .collect(Collectors.joining(" ")))
                .collect(Collectors.joining(System.lineSeparator()));
    }

    private List<String> formatRow(String title, Evaluation evaluation, Function<Evaluation, String> cellFormatter) {
        Stream<Evaluation> subsets = Stream.concat(splitByStratum(evaluation).values().stream(), Stream.of(evaluation));
        return Stream.concat(Stream.of(title), subsets.map(cellFormatter)).toList();
    }

    private static String formatAccuracy(Evaluation evaluation) {
        return String.format(Locale.ROOT, "%.1f", 100 * evaluation.top1());
    }

    /** Aborts the cross-validation of a stratum that has too few training faces. */
    private static final class InsufficientDataException extends RuntimeException {
        private static final long serialVersionUID = 1;
    }
}
