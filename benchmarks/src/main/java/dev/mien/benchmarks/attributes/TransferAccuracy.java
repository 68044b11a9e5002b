package dev.mien.benchmarks.attributes;

import dev.mien.applications.FaceClassifier;
import dev.mien.applications.dataset.Extraction;
import dev.mien.applications.dataset.FaceDataset;
import dev.mien.applications.dataset.LabelledPhoto;
import dev.mien.benchmarks.harness.BenchmarkInputs;
import dev.mien.benchmarks.harness.BenchmarkResults;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.evaluation.Evaluation;
import dev.mien.features.FacePipeline;
import dev.mien.models.Pretrained;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/** Evaluates the default features and trainer of {@code examples/run train}, with the LLC features as the baseline. */
public final class TransferAccuracy {
    private static final int SAMPLE_SIZE = 100;
    private static final int SAMPLE_COUNT = 10;

    /** The default of {@code AttributeTrainer.Builder.minPeople}. */
    private static final int DEFAULT_MIN_PEOPLE = 5;

    private TransferAccuracy() {}

    /** Measures accuracy on MTFL's glasses and pose labels, and on Oulu-CASIA's expressions. */
    public static void run(BenchmarkInputs inputs, BenchmarkResults results) throws IOException {
        FaceDataset mtfl = AttributeDatasets.loadMtfl(inputs, "pose");
        FaceDataset oulu = inputs.loadDataset("alsr/oulu", "label").cropped();
        try (FacePipeline pipeline = Pretrained.transferPipeline();
                FacePipeline baseline = Pretrained.pipeline()) {
            Task pose = Task.extract(mtfl, pipeline, inputs);
            evaluateGlasses(pose.relabel("glasses"), results);
            double poseAccuracy = evaluateAllPhotos("pose", pose, results);
            double poseGain =
                    poseAccuracy - evaluateAllPhotos("pose_llc", Task.extract(mtfl, baseline, inputs), results);
            double expressionGain = evaluateAllPhotos("expression", Task.extract(oulu, pipeline, inputs), results)
                    - evaluateAllPhotos("expression_llc", Task.extract(oulu, baseline, inputs), results);
            results.add(
                    "unseen_attribute_gain",
                    Math.min(poseGain, expressionGain),
                    "accuracy minus that of LLC; the minimum over pose and expression");
        }
    }

    private static void evaluateGlasses(Task glasses, BenchmarkResults results) {
        DoubleSummaryStatistics accuracies = IntStream.range(0, SAMPLE_COUNT)
                .mapToObj(seed -> glasses.evaluate(drawSample(glasses.selectTrainingFaces(), seed)))
                .mapToDouble(evaluation -> evaluation.perLabel(Evaluation::top1))
                .summaryStatistics();
        results.add(
                "glasses_from_100_balanced",
                accuracies.getAverage(),
                String.format(
                        Locale.ROOT,
                        "balanced accuracy of the top label; mean of %d training samples, from %.3f to %.3f",
                        SAMPLE_COUNT,
                        accuracies.getMin(),
                        accuracies.getMax()));
    }

    /** Samples without replacement. A sample that {@code train} would reject for too few positives is redrawn. */
    private static Extraction drawSample(Extraction faces, long seed) {
        Random random = new Random(seed);
        List<LabelledPhoto> shuffled = new ArrayList<>(faces.photos());
        Extraction sample;
        do {
            Collections.shuffle(shuffled, random);
            sample = faces.filter(Set.copyOf(shuffled.subList(0, SAMPLE_SIZE))::contains);
        } while (sample.withoutRareLabels(DEFAULT_MIN_PEOPLE).photos().size() < SAMPLE_SIZE);
        return sample;
    }

    /** Trains on the whole training split, adds the metrics to {@code results}, and returns the top-1 accuracy. */
    private static double evaluateAllPhotos(String key, Task task, BenchmarkResults results) {
        Evaluation evaluation = task.evaluate(task.selectTrainingFaces());
        Optional<Evaluation> confident = evaluation.filterByConfidence(FaceClassifier.DEFAULT_CONFIDENCE_THRESHOLD);
        int testCount = evaluation.predictions().size();
        results.add(
                key,
                evaluation.top1(),
                String.format(
                        Locale.ROOT,
                        "accuracy on %d faces; balanced %.3f; ECE %.3f;"
                                + " at the confidence threshold, coverage %.3f and accuracy %.3f",
                        testCount,
                        evaluation.perLabel(Evaluation::top1),
                        evaluation.reliability().error(),
                        confident.map(subset -> subset.predictions().size()).orElse(0) / (double) testCount,
                        confident.map(Evaluation::top1).orElse(Double.NaN)));
        return evaluation.top1();
    }

    /** The features of a dataset's training and test splits, labeled by one attribute. */
    private record Task(Extraction faces, FacePipeline pipeline, BenchmarkInputs inputs) {
        static Task extract(FaceDataset dataset, FacePipeline pipeline, BenchmarkInputs inputs) {
            return new Task(dataset.extract(pipeline, inputs.createBatch()), pipeline, inputs);
        }

        Task relabel(String column) {
            return new Task(faces.labelledBy(column), pipeline, inputs);
        }

        Extraction selectTrainingFaces() {
            return faces.filter(AttributeDatasets.isInSplit("train"));
        }

        Evaluation evaluate(Extraction trainingFaces) {
            FaceClassifier model = AttributeDatasets.createTrainer(pipeline, inputs)
                    .train(trainingFaces)
                    .model();
            LabelledFeatures testFaces =
                    faces.filter(AttributeDatasets.isInSplit("test")).features();
            return Evaluation.of(model.classifier(), testFaces, inputs.createBatch());
        }
    }
}
