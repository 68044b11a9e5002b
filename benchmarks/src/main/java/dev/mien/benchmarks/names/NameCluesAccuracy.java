package dev.mien.benchmarks.names;

import dev.mien.applications.age.AgeBand;
import dev.mien.applications.dataset.Extraction;
import dev.mien.applications.names.NameClues;
import dev.mien.benchmarks.harness.BenchmarkResults;
import dev.mien.classifiers.Classifier;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Sample;
import dev.mien.classifiers.evaluation.Evaluation;
import dev.mien.classifiers.evaluation.Prediction;
import dev.mien.core.batch.Batch;
import dev.mien.models.Pretrained;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Measures gender and age band accuracy when both are inferred from the name ranking only. */
final class NameCluesAccuracy {
    private static final int UTKFACE_YEAR = 2010;

    private NameCluesAccuracy() {}

    /** Reports accuracy overall and per UTKFace group, as in the paper's cross-ethnicity table. */
    static void evaluateSimulated(Evaluation names, Extraction faces, BenchmarkResults results) {
        NameClues clues = NameClues.of(Pretrained.nameStatistics());
        List<Sample> samples = faces.features().samples();
        Function<Prediction, AgeBand> trueBand = prediction ->
                AgeBand.of(Double.parseDouble(samples.get(prediction.face()).column("age")));
        ToDoubleFunction<Evaluation> genderAccuracy = subset -> computeAccuracy(
                subset,
                prediction -> clues.gender(prediction.ranking())
                        .label()
                        .equals(samples.get(prediction.face()).column("gender")));
        Function<NameClues, ToDoubleBiFunction<Evaluation, Integer>> ageAccuracyFor =
                variant -> (subset, bandTolerance) -> subset.by(trueBand).values().stream()
                        .mapToDouble(bandEvaluation -> computeAccuracy(
                                bandEvaluation,
                                prediction -> Math.abs(variant.ageBand(prediction.ranking(), UTKFACE_YEAR)
                                                .compareTo(trueBand.apply(prediction)))
                                        <= bandTolerance))
                        .average()
                        .orElseThrow();
        ToDoubleBiFunction<Evaluation, Integer> ageAccuracy = ageAccuracyFor.apply(clues);
        results.add("gender", genderAccuracy.applyAsDouble(names), "accuracy from the top 5 names")
                .add("age_exact", ageAccuracy.applyAsDouble(names, 0), "age band accuracy, averaged per band")
                .add("age_within_one", ageAccuracy.applyAsDouble(names, 1), "with a tolerance of one band")
                .add(
                        "age_within_one_by_rank",
                        ageAccuracyFor.apply(clues.paper()).applyAsDouble(names, 1),
                        "with the paper's weights");
        names.by(prediction -> samples.get(prediction.face()).column("group"))
                .forEach((group, subset) -> results.addNote(String.format(
                        Locale.ROOT,
                        "Group %s, %d faces: gender %.3f, age band %.3f, within one %.3f",
                        group,
                        subset.predictions().size(),
                        genderAccuracy.applyAsDouble(subset),
                        ageAccuracy.applyAsDouble(subset, 0),
                        ageAccuracy.applyAsDouble(subset, 1))));
    }

    /** Returns the mean of the per-gender accuracies on all people outside the training set. */
    static double computeBalancedGenderAccuracy(
            Classifier names, LabelledFeatures training, LabelledFeatures allFaces, Batch batch) {
        NameClues clues = NameClues.of(Pretrained.nameStatistics());
        Set<String> trainingPeople =
                training.samples().stream().map(Sample::person).collect(Collectors.toSet());
        LabelledFeatures testFaces = allFaces.select(faceIndex ->
                !trainingPeople.contains(allFaces.samples().get(faceIndex).person()));
        return Evaluation.of(names, testFaces, batch)
                .perLabel(subset -> computeAccuracy(
                        subset,
                        prediction -> clues.gender(prediction.ranking()).label().equals(prediction.label())));
    }

    private static double computeAccuracy(Evaluation evaluation, Predicate<Prediction> isCorrect) {
        return (double) evaluation.predictions().stream().filter(isCorrect).count()
                / evaluation.predictions().size();
    }
}
