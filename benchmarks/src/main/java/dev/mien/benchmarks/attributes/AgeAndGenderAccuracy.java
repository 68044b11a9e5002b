package dev.mien.benchmarks.attributes;

import dev.mien.applications.age.AgeBand;
import dev.mien.applications.attribute.AttributeTrainer;
import dev.mien.applications.attribute.TrainedAttribute;
import dev.mien.applications.attribute.TrainedNumber;
import dev.mien.applications.dataset.Extraction;
import dev.mien.applications.dataset.FaceDataset;
import dev.mien.benchmarks.harness.BenchmarkInputs;
import dev.mien.benchmarks.harness.BenchmarkResults;
import dev.mien.classifiers.evaluation.Evaluation;
import dev.mien.classifiers.evaluation.NumberEvaluation;
import dev.mien.features.FacePipeline;
import dev.mien.models.Pretrained;
import java.io.IOException;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Cross-validates the default age and gender trainers. The only bundled models used are the locator and codebook. */
public final class AgeAndGenderAccuracy {
    /**
     * Folds excluded from model selection: the features and the age estimator were selected on UTKFace folds 1 to 3.
     */
    private static final Set<Integer> HELD_OUT_FOLDS = Set.of(0, 4);

    private AgeAndGenderAccuracy() {}

    /** Measures age estimation on UTKFace's five predefined folds. */
    public static void evaluateAge(BenchmarkInputs inputs, BenchmarkResults results) throws IOException {
        FaceDataset utkface = AttributeDatasets.loadUtkFace(inputs, "age");
        TrainedNumber trained = AttributeDatasets.createTrainer(Pretrained.innerFacePipeline(), inputs)
                .trainNumber(utkface);
        NumberEvaluation evaluation = trained.evaluation().figures();
        results.add("mae", evaluation.mae(), "mean absolute error, in years")
                .add(
                        "mae_untouched",
                        new NumberEvaluation(evaluation.predictions().stream()
                                        .filter(prediction -> isInHeldOutFold(trained.faces(), prediction.face()))
                                        .toList())
                                .mae(),
                        "mae on folds 0 and 4, which were excluded from model selection")
                .add("interval_90_coverage", evaluation.coverage(0.9), "coverage of the 90% prediction intervals")
                .add("interval_90_width", evaluation.width(0.9), "mean width of the 90% intervals, in years");
        addAgeBandNotes(results, evaluation);
        Optional<FacePipeline> neuralPipeline = AttributeDatasets.createNeuralPipeline(inputs);
        if (neuralPipeline.isPresent()) {
            results.add(
                    "neural_mae",
                    AttributeDatasets.createTrainer(neuralPipeline.get(), inputs)
                            .trainNumber(utkface)
                            .evaluation()
                            .figures()
                            .mae(),
                    "mae on MobileFaceNet's embedding");
        }
    }

    /** Measures gender accuracy on UTKFace's predefined folds, and on five folds of LFW's first photo per person. */
    public static void evaluateGender(BenchmarkInputs inputs, BenchmarkResults results) throws IOException {
        AttributeTrainer trainer = AttributeDatasets.createTrainer(Pretrained.innerFacePipeline(), inputs);
        TrainedAttribute trained = trainer.train(AttributeDatasets.loadUtkFace(inputs, "gender"));
        Evaluation utkface = trained.evaluation().figures();
        results.add("utkface", utkface.top1(), "accuracy")
                .add(
                        "utkface_untouched",
                        Objects.requireNonNull(
                                        utkface.by(prediction -> isInHeldOutFold(trained.faces(), prediction.face()))
                                                .get(true))
                                .top1(),
                        "accuracy on folds 0 and 4, which were excluded from model selection")
                .add("calibration_error", utkface.reliability().error(), "ECE on utkface, with 10 bins")
                .add("lfw", computeAccuracy(trainer, AttributeDatasets.loadLfw(inputs)), "accuracy");
        utkface.by(prediction -> AgeBand.of(Double.parseDouble(trained.faces()
                        .photos()
                        .get(prediction.face())
                        .columns()
                        .getOrDefault("age", ""))))
                .forEach((band, subset) -> results.addNote("utkface, ages " + band + ", " + subset));
        Optional<FacePipeline> neuralPipeline = AttributeDatasets.createNeuralPipeline(inputs);
        if (neuralPipeline.isPresent()) {
            AttributeTrainer neuralTrainer = AttributeDatasets.createTrainer(neuralPipeline.get(), inputs);
            results.add(
                            "neural_utkface",
                            computeAccuracy(neuralTrainer, AttributeDatasets.loadUtkFace(inputs, "gender")),
                            "accuracy on MobileFaceNet's embedding")
                    .add(
                            "neural_lfw",
                            computeAccuracy(neuralTrainer, AttributeDatasets.loadLfw(inputs)),
                            "accuracy on MobileFaceNet's embedding");
        }
    }

    static void addAgeBandNotes(BenchmarkResults results, NumberEvaluation evaluation) {
        evaluation
                .by(prediction -> AgeBand.of(prediction.number()))
                .forEach((band, subset) -> results.addNote(
                        String.format(Locale.ROOT, "Ages %s, %s; bias %+.1f", band, subset, subset.bias())));
    }

    private static double computeAccuracy(AttributeTrainer trainer, FaceDataset dataset) {
        return trainer.train(dataset).evaluation().figures().top1();
    }

    private static boolean isInHeldOutFold(Extraction faces, int faceIndex) {
        return HELD_OUT_FOLDS.contains(faces.photos().get(faceIndex).fold().orElseThrow());
    }
}
