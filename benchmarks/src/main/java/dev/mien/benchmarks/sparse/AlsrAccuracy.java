package dev.mien.benchmarks.sparse;

import dev.mien.benchmarks.harness.BenchmarkInputs;
import dev.mien.benchmarks.harness.BenchmarkResults;
import dev.mien.classifiers.Classifier;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.evaluation.Evaluation;
import dev.mien.classifiers.sparse.Alsr;
import java.io.IOException;

/** Reproduces the three experiments of the ALSR paper, with the authors' settings and masks, on all queries. */
public final class AlsrAccuracy {
    private AlsrAccuracy() {}

    /** Reports the accuracy on each data set. */
    public static void run(BenchmarkInputs inputs, BenchmarkResults results) throws IOException {
        for (AlsrDataset dataset : AlsrDataset.ALL) {
            Alsr model = dataset.createTrainerBuilder(inputs)
                    .build()
                    .train(dataset.readGallery(inputs), inputs.createBatch());
            LabelledFeatures queries = dataset.readQueries(inputs, 1);
            results.add(
                    dataset.key(),
                    computeAccuracy(model, queries, inputs),
                    "accuracy on " + queries.size() + " queries; published: " + dataset.publishedAccuracy());
        }
    }

    /** Returns the top-1 accuracy. An unknown ranking, as when no patch votes, counts as an error. */
    static double computeAccuracy(Classifier model, LabelledFeatures queries, BenchmarkInputs inputs) {
        return Evaluation.of(model, queries, inputs.createBatch()).predictions().stream()
                        .filter(prediction ->
                                prediction.isInTop(1) && !prediction.ranking().isUnknown())
                        .count()
                / (double) queries.size();
    }
}
