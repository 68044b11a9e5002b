package dev.mien.classifiers.internal.linear;

import dev.mien.classifiers.internal.CrossValidatedHyperplane;
import dev.mien.classifiers.svm.BinaryProblem;
import dev.mien.classifiers.svm.FoldMeans;
import dev.mien.classifiers.svm.LinearSvm;
import dev.mien.core.batch.Batch;
import dev.mien.core.internal.Seeds;
import dev.mien.core.math.Pca;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Learns latent axes shared by all labels, an extension to the first-name paper. For first names the axes approximate
 * gender and age. A label's margin is estimated from few faces, whereas an axis is estimated from all of them and
 * therefore has much lower variance.
 *
 * <p>PCA of the held-out margins gives each label a loading on each axis. An axis is an SVM that separates the labels
 * with positive centered loadings from the rest, each label weighted by the magnitude of its loading.
 */
final class SharedAxes {
    private static final int MAX_AXES = 6;

    /** The SVM cost, for faces at a mean squared distance of 1 from their center. */
    private static final double COST = 0.2;

    private SharedAxes() {}

    static List<CrossValidatedHyperplane> trainAxes(TrainingSet trainingSet, float[][] heldOutMargins, Batch batch) {
        int axisCount = Math.min(MAX_AXES, (trainingSet.labels().size() - 1) / 2);
        if (axisCount == 0) {
            return List.of();
        }
        float[][] loadings = Pca.fit(Arrays.asList(heldOutMargins), axisCount).components();
        FoldMeans means = trainingSet.computeMeans();
        LinearSvm svm = LinearSvm.withCost(
                COST / createProblem(trainingSet, loadings[0], means).spread());
        return batch.map(
                "Training shared axes",
                IntStream.range(0, axisCount).boxed().toList(),
                axis -> CrossValidatedHyperplane.fitNormalized(
                        createProblem(trainingSet, loadings[axis], means),
                        svm,
                        Seeds.derive(trainingSet.seed(), "axis " + axis)));
    }

    /** Divides each label's weight equally among its faces, normalized to a mean example weight of 1. */
    private static BinaryProblem createProblem(TrainingSet trainingSet, float[] loadings, FoldMeans means) {
        double mean = IntStream.range(0, loadings.length)
                .mapToDouble(label -> loadings[label])
                .average()
                .orElseThrow();
        double[] centeredLoadings = IntStream.range(0, loadings.length)
                .mapToDouble(label -> loadings[label] - mean)
                .toArray();
        double total = Arrays.stream(centeredLoadings).map(Math::abs).sum() + Float.MIN_NORMAL;
        int[] labelIndices = trainingSet.labelIndices();
        double[] weights = new double[loadings.length];
        Arrays.setAll(
                weights,
                label -> Math.abs(centeredLoadings[label])
                        / total
                        * labelIndices.length
                        / trainingSet.faceIndices(label).length);
        return BinaryProblem.of(
                IntStream.range(0, labelIndices.length)
                        .mapToObj(faceIndex -> trainingSet
                                .createExample(faceIndex, centeredLoadings[labelIndices[faceIndex]] > 0)
                                .withWeight(weights[labelIndices[faceIndex]]))
                        .toList(),
                means);
    }
}
