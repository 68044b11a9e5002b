package dev.mien.classifiers.composite;

import dev.mien.classifiers.LabelledFeatures;
import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.math.LinearMap;
import dev.mien.core.math.Pca;
import java.util.Arrays;

/** Projects features onto their principal components, scaled so that the training faces have unit RMS norm. */
record PcaProjection(FeatureSpace inputSpace, LinearMap map) {
    static PcaProjection fit(LabelledFeatures data, int maxComponents) {
        int componentCount = Math.min(maxComponents, Math.min(data.space().length(), data.size() - 1));
        Pca pca = Pca.fit(
                () -> data.samples().stream()
                        .map(sample -> sample.features().toArray())
                        .iterator(),
                componentCount);
        LinearMap.Builder scaling = LinearMap.builder(componentCount, componentCount);
        float scale = (float) (1 / Math.sqrt(Arrays.stream(pca.variances()).sum() + 1e-20));
        for (int k = 0; k < componentCount; k++) {
            float[] weights = new float[componentCount];
            weights[k] = scale;
            scaling.output(k, weights, 0);
        }
        return new PcaProjection(
                data.space(), pca.projection().andThen(scaling.build()).quantized());
    }

    FeatureVector apply(FeatureVector features) {
        inputSpace.checkContains(features);
        return FeatureVector.of(
                FeatureSpace.of("principal components", 1, map.outputCount()), map.apply(features.values()));
    }
}
