package dev.mien.classifiers;

import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.store.Codecs;
import dev.mien.core.store.ModelFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Generates samples whose features are a noisy function of a numeric target. */
public final class SyntheticRegressionData {
    public static final FeatureSpace SPACE = FeatureSpace.of("regression", 1, 12);

    private SyntheticRegressionData() {}

    /**
     * Generates targets uniform in [0, 80). Features are N(3, 1) noise, with {@code signal(target, group)} added to the
     * leading elements.
     */
    public static LabelledFeatures of(int count, long seed, BiFunction<Double, String, double[]> signal) {
        Random random = new Random(seed);
        return LabelledFeatures.of(IntStream.range(0, count)
                .mapToObj(faceIndex -> {
                    double target = 80 * random.nextDouble();
                    String group = random.nextBoolean() ? "a" : "b";
                    double[] signalValues = Arrays.copyOf(signal.apply(target, group), SPACE.length());
                    float[] values = new float[signalValues.length];
                    for (int i = 0; i < values.length; i++) {
                        values[i] = (float) (3 + signalValues[i] + random.nextGaussian());
                    }
                    return new Sample(
                            FeatureVector.of(SPACE, values),
                            "" + target,
                            seed + "/" + faceIndex,
                            Map.of("group", group));
                })
                .toList());
    }

    public static Regressor saveAndLoad(Regressor model, Path directory) throws IOException {
        ModelFile.save(model, Codecs.installed(), directory.resolve("model.mien"));
        return ModelFile.load(Regressor.class, Codecs.installed(), directory.resolve("model.mien"));
    }
}
