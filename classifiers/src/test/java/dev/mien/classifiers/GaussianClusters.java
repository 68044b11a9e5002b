package dev.mien.classifiers;

import dev.mien.classifiers.svm.BinaryProblem;
import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.internal.Seeds;
import dev.mien.testing.RandomArrays;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Generates labeled isotropic Gaussian clusters with a large common mean, like image features. The mean of label "n3"
 * is shifted along axis 3.
 */
public final class GaussianClusters {
    public static final FeatureSpace SPACE = FeatureSpace.of("clusters", 4, 15);

    private GaussianClusters() {}

    /**
     * Generates one cluster per element of {@code sizes}, {@code separation} standard deviations from the common mean.
     */
    public static LabelledFeatures of(double separation, long seed, int... sizes) {
        List<Sample> samples = new ArrayList<>();
        for (int label = 0; label < sizes.length; label++) {
            Random random = new Random(Seeds.derive(seed, "n" + label));
            for (int n = 0; n < sizes[label]; n++) {
                float[] values = RandomArrays.generateGaussian(SPACE.length(), random);
                values[label] += (float) separation;
                for (int i = 0; i < values.length; i++) {
                    values[i] = 0.1f + values[i] / 20;
                }
                samples.add(new Sample(FeatureVector.of(SPACE, values), "n" + label, seed + "/" + label + "/" + n));
            }
        }
        return LabelledFeatures.of(samples);
    }

    /** Creates the one-vs-rest problem of label "n0". */
    public static BinaryProblem createBinaryProblem(LabelledFeatures data) {
        return BinaryProblem.of(IntStream.range(0, data.size())
                .mapToObj(i -> new BinaryProblem.Example(
                        data.samples().get(i).features(),
                        data.samples().get(i).label().equals("n0"),
                        1,
                        i % 5))
                .toList());
    }
}
