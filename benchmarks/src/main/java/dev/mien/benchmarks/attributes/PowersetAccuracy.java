package dev.mien.benchmarks.attributes;

import dev.mien.applications.dataset.Extraction;
import dev.mien.applications.dataset.LabelledPhoto;
import dev.mien.applications.powerset.BoxPipelines;
import dev.mien.applications.powerset.DependenceStudy;
import dev.mien.applications.powerset.PoseClasses;
import dev.mien.applications.powerset.PosedFaces;
import dev.mien.benchmarks.harness.BenchmarkInputs;
import dev.mien.benchmarks.harness.BenchmarkResults;
import dev.mien.classifiers.Attribute;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Prior;
import dev.mien.classifiers.Trainer;
import dev.mien.classifiers.evaluation.CrossValidation;
import dev.mien.classifiers.evaluation.Evaluation;
import dev.mien.classifiers.powerset.AttributeClassifier;
import dev.mien.classifiers.powerset.AttributesPowerset;
import dev.mien.classifiers.powerset.PowersetTrainer;
import dev.mien.core.batch.Batch;
import dev.mien.features.FacePipeline;
import java.io.IOException;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Compares gender accuracy with and without a second attribute, on identical features and folds. Both variants use the
 * same hyperparameter search within each training fold, and no bundled model is used.
 */
public final class PowersetAccuracy {
    private static final PowersetTrainer DEFAULT_TRAINER = AttributesPowerset.trainer();
    private static final int MIN_TEENAGER_AGE = 13;

    private PowersetAccuracy() {}

    /** Measures gender with age on UTKFace and with eye pose on MTFL, using pixel features and the default trainer. */
    public static void run(BenchmarkInputs inputs, BenchmarkResults results) throws IOException {
        FacePipeline pixelPipeline = BoxPipelines.paper();
        Extraction ages = PowersetTask.loadUtkFace(inputs).extract(pixelPipeline, inputs.createBatch());
        compareSingleAndJoint("gender_by_age", PowersetTask.byAge(ages), DEFAULT_TRAINER, results);
        compareSingleAndJoint(
                "gender_by_pose",
                PowersetTask.byEyePose(PowersetTask.extractMtfl(inputs, pixelPipeline)),
                DEFAULT_TRAINER,
                results);
    }

    /** Runs the paper's remaining experiments, its k-nearest-neighbor classifier, and the texture feature pipeline. */
    public static void runStudy(BenchmarkInputs inputs, BenchmarkResults results) throws IOException {
        FacePipeline pixelPipeline = BoxPipelines.paper();
        Extraction ages = PowersetTask.loadUtkFace(inputs).extract(pixelPipeline, inputs.createBatch());
        PosedFaces mtfl = PowersetTask.extractMtfl(inputs, pixelPipeline);

        DependenceStudy ageStudy =
                runDependenceStudy("age", ages.features(), PowersetTask.AGE_BAND, ages.crossValidation(0), results);
        runDependenceStudy(
                "pose",
                mtfl.features(),
                mtfl.attribute(PoseClasses.learn(mtfl.poses(), 0)),
                PowersetTask.byEyePose(mtfl).folds(),
                results);

        Evaluation withChildren = new Evaluation(
                ageStudy.pooledEvaluation().predictions().stream()
                        .filter(prediction -> isOverTwelve(ages.photos().get(prediction.face())))
                        .toList(),
                Prior.FREQUENCY);
        results.add("over_12_trained_on_all", withChildren.top1(), "gender alone, with children in training");
        Extraction older = PowersetTask.loadUtkFace(inputs)
                .filter(PowersetAccuracy::isOverTwelve)
                .extract(pixelPipeline, inputs.createBatch());
        compareSingleAndJoint("over_12_by_age", PowersetTask.byAge(older), DEFAULT_TRAINER, results);

        PowersetTask byYaw = new PowersetTask(
                PowersetTask.byEyePose(mtfl).folds(), settings -> settings.forLabels(Attribute.column("pose")));
        compareSingleAndJoint("gender_by_turn", byYaw, DEFAULT_TRAINER, results);
        evaluateCrossDataset(mtfl, PowersetTask.extractLfw(inputs, pixelPipeline), results);

        compareSingleAndJoint("knn_by_age", PowersetTask.byAge(ages), DEFAULT_TRAINER.paper(), results);
        compareSingleAndJoint("knn_by_pose", PowersetTask.byEyePose(mtfl), DEFAULT_TRAINER.paper(), results);
        FacePipeline textured = BoxPipelines.textured();
        Extraction texturedAges = PowersetTask.loadUtkFace(inputs).extract(textured, inputs.createBatch());
        compareSingleAndJoint("textured_by_age", PowersetTask.byAge(texturedAges), DEFAULT_TRAINER, results);
        compareSingleAndJoint(
                "textured_by_pose",
                PowersetTask.byEyePose(PowersetTask.extractMtfl(inputs, textured)),
                DEFAULT_TRAINER,
                results);
    }

    private static boolean isOverTwelve(LabelledPhoto photo) {
        return Integer.parseInt(photo.columns().getOrDefault("age", "")) >= MIN_TEENAGER_AGE;
    }

    private static DependenceStudy runDependenceStudy(
            String name, LabelledFeatures faces, Attribute attribute, CrossValidation folds, BenchmarkResults results) {

        DependenceStudy study =
                DependenceStudy.of(faces, attribute, folds, DEFAULT_TRAINER.forLabels(), Batch.onAllCores());
        results.addNote("Gender accuracy in percent, by the " + name + " of the training and test faces:")
                .addNote(study.toString())
                .add("one_for_every_" + name, study.pooledEvaluation().top1(), "one pooled classifier")
                .add("one_for_each_" + name, study.matchedEvaluation().top1(), "the classifier of the true stratum");
        return study;
    }

    private static void evaluateCrossDataset(PosedFaces training, PosedFaces test, BenchmarkResults results) {
        Batch batch = Batch.onAllCores();
        Function<Trainer<AttributeClassifier>, Evaluation> evaluate =
                trainer -> Evaluation.of(trainer.train(training.features(), batch), test.features(), batch);
        addComparison(
                "mtfl_to_lfw",
                evaluate.apply(DEFAULT_TRAINER.forLabels()),
                evaluate.apply(training.trainer(DEFAULT_TRAINER, 0)),
                results);
    }

    private static void compareSingleAndJoint(
            String key, PowersetTask task, PowersetTrainer settings, BenchmarkResults results) {
        System.err.println("Cross-validating " + key);
        addComparison(
                key,
                task.evaluateSingle(settings, Batch.onAllCores()),
                task.evaluateJoint(settings, Batch.onAllCores()),
                results);
    }

    private static void addComparison(String key, Evaluation single, Evaluation joint, BenchmarkResults results) {
        int faceCount = single.predictions().size();
        double improvement = joint.top1() - single.top1();
        long discordantCount = IntStream.range(0, faceCount)
                .filter(faceIndex -> single.predictions().get(faceIndex).isInTop(1)
                        != joint.predictions().get(faceIndex).isInTop(1))
                .count();
        double standardError =
                Math.sqrt(((double) discordantCount / faceCount - improvement * improvement) / faceCount);
        results.add(key, joint.top1(), "gender with the second attribute, on " + faceCount + " faces")
                .add(key + "_alone", single.top1(), "gender without the second attribute")
                .add(
                        key + "_gain",
                        improvement,
                        String.format(Locale.ROOT, "with a standard error of %.4f", standardError))
                .add(key + "_ece", joint.reliability().error(), "expected calibration error");
    }
}
