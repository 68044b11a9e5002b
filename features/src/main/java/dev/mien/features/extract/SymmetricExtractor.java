package dev.mien.features.extract;

import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.image.Image;
import dev.mien.core.store.Codec;
import dev.mien.features.internal.Closeables;
import java.util.List;

/**
 * Averages the features of a face and of its horizontal mirror image. For a linear model this corresponds to flip
 * augmentation in both training and prediction, at half the memory. It suits flip-invariant targets such as age, and
 * removes the sign of the head's yaw.
 */
public final class SymmetricExtractor implements FeatureExtractor, AutoCloseable {
    /** The model file codec. The wrapped extractor requires its own codec. */
    public static final Codec<SymmetricExtractor> CODEC = Codec.of(
                    "symmetric-extractor",
                    SymmetricExtractor.class,
                    (symmetric, out) -> out.part("part", symmetric.extractor),
                    in -> of(in.part("part", FeatureExtractor.class)))
            .nestedAtMost(2);

    private final FeatureExtractor extractor;

    private SymmetricExtractor(FeatureExtractor extractor) {
        this.extractor = extractor;
    }

    /**
     * Makes an extractor flip-invariant, which doubles its extraction time.
     *
     * @param extractor the extractor to wrap
     * @return the flip-invariant extractor
     */
    public static SymmetricExtractor of(FeatureExtractor extractor) {
        return new SymmetricExtractor(extractor);
    }

    @Override
    public FeatureSpace space(int width, int height) {
        FeatureSpace space = extractor.space(width, height);
        return new FeatureSpace("symmetric-" + space.id(), space.channelLengths());
    }

    @Override
    public FeatureVector extract(Image face) {
        FeatureSpace space = space(face.width(), face.height());
        float[] mean = new float[space.length()];
        extractor.extract(face).values().addTo(mean, 0.5f);
        extractor.extract(face.mirrored()).values().addTo(mean, 0.5f);
        return FeatureVector.of(space, mean);
    }

    @Override
    public void trace(Image face, float[] attributions, Trace trace) {
        float[] original = extractor.extract(face).toArray();
        float[] mirrored = extractor.extract(face.mirrored()).toArray();
        for (int i = 0; i < attributions.length; i++) {
            float magnitudeSum = Math.abs(original[i]) + Math.abs(mirrored[i]);
            original[i] = attributions[i] * (magnitudeSum == 0 ? 0.5f : Math.abs(original[i]) / magnitudeSum);
            mirrored[i] = attributions[i] - original[i];
        }
        Trace originalTrace = trace.createScaled(0.5f);
        Trace mirroredTrace = trace.createScaled(0.5f);
        extractor.trace(face, original, originalTrace);
        extractor.trace(face.mirrored(), mirrored, mirroredTrace);
        for (int y = 0; y < face.height(); y++) {
            for (int x = 0; x < face.width(); x++) {
                trace.add(
                        x,
                        y,
                        originalTrace.getAttribution(x, y) + mirroredTrace.getAttribution(face.width() - 1 - x, y));
            }
        }
    }

    /** Closes the wrapped extractor if it is {@link AutoCloseable}. */
    @Override
    public void close() {
        Closeables.closeAll(List.of(extractor));
    }

    @Override
    public String toString() {
        return "SymmetricExtractor[" + extractor + "]";
    }
}
