package dev.mien.classifiers.composite;

import de.bwaldvogel.liblinear.Parameter;
import de.bwaldvogel.liblinear.SolverType;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.internal.Liblinear;
import dev.mien.classifiers.svm.Hyperplane;
import java.util.Arrays;
import java.util.Random;

/** Linear support vector regression with the epsilon-insensitive L1 loss, solved by LIBLINEAR. */
final class LinearSvr {
    /** The half-width of the insensitive zone, in standard deviations of the targets. */
    private static final double EPSILON = 0.05;

    private LinearSvr() {}

    /** Fits standardized targets. {@code cost} assumes feature vectors of approximately unit norm. */
    static MixtureNode.Leaf fit(LabelledFeatures data, double cost, long seed) {
        double[] targets = data.numbers();
        double mean = Arrays.stream(targets).average().orElseThrow();
        double standardDeviation = Math.sqrt(Arrays.stream(targets)
                        .map(target -> Math.pow(target - mean, 2))
                        .average()
                        .orElseThrow())
                + Float.MIN_NORMAL;
        int length = data.space().length();
        Parameter parameter = new Parameter(SolverType.L2R_L1LOSS_SVR_DUAL, cost, 0.1, EPSILON);
        parameter.setRandom(new Random(seed));
        double[] fitted = Liblinear.fit(
                data.samples().stream().map(face -> face.features().values()).toList(),
                Arrays.stream(targets)
                        .map(target -> (target - mean) / standardDeviation)
                        .toArray(),
                parameter);
        float[] weights = new float[length];
        for (int i = 0; i < length; i++) {
            weights[i] = (float) (standardDeviation * fitted[i]);
        }
        return new MixtureNode.Leaf(new Hyperplane(weights, (float) (standardDeviation * fitted[length])), mean);
    }
}
