package dev.mien.features.extract;

import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.image.Image;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.store.Fingerprint;
import dev.mien.core.store.Codec;
import dev.mien.core.store.Section;
import dev.mien.features.internal.Closeables;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Concatenates the features of several extractors. Their channels remain separate, so that a classifier such as MFSVM
 * can weight them individually.
 */
public final class JoinedExtractor implements FeatureExtractor, AutoCloseable {
    /** The model file codec. Each component extractor requires its own codec. */
    public static final Codec<JoinedExtractor> CODEC =
            Codec.of("joined-extractor", JoinedExtractor.class, JoinedExtractor::write, JoinedExtractor::read);

    private final List<FeatureExtractor> extractors;
    private final float[] weights;

    private JoinedExtractor(List<FeatureExtractor> extractors, float[] weights) {
        Preconditions.checkAtLeast("extractors.length", extractors.size(), 1);
        Preconditions.checkArgument(
                weights.length == extractors.size(),
                "Got %d weights; expected one for each of %d extractors",
                weights.length,
                extractors.size());
        for (float weight : weights) {
            Preconditions.checkInRange("weight", weight, 1e-6f, 1e6);
        }
        this.extractors = extractors;
        this.weights = weights;
    }

    /**
     * Concatenates extractors.
     *
     * @param extractors one or more extractors, in channel order
     * @return the combined extractor
     * @throws IllegalArgumentException if {@code extractors} is empty
     */
    public static JoinedExtractor of(FeatureExtractor... extractors) {
        float[] weights = new float[extractors.length];
        Arrays.fill(weights, 1);
        return new JoinedExtractor(List.of(extractors), weights);
    }

    /**
     * Returns a copy that multiplies each extractor's features by a weight, which balances their influence on a
     * regularized model. The default weights are 1, and any others give another feature space.
     *
     * @param newWeights one weight in [1e-6, 1e6] for each extractor, in channel order
     * @return the copy
     * @throws IllegalArgumentException if the number of weights is wrong, or one is out of range
     */
    public JoinedExtractor withWeights(double... newWeights) {
        float[] rounded = new float[newWeights.length];
        for (int i = 0; i < rounded.length; i++) {
            rounded[i] = (float) newWeights[i];
        }
        return new JoinedExtractor(extractors, rounded);
    }

    private boolean isWeighted() {
        return IntStream.range(0, weights.length).anyMatch(i -> weights[i] != 1);
    }

    @Override
    public FeatureSpace space(int width, int height) {
        List<FeatureSpace> spaces = extractors.stream()
                .map(extractor -> extractor.space(width, height))
                .toList();
        List<String> ids = spaces.stream().map(FeatureSpace::id).toList();
        return new FeatureSpace(
                "joined-" + (isWeighted() ? Fingerprint.of(ids, weights) : Fingerprint.of(ids)),
                spaces.stream()
                        .flatMap(space -> space.channelLengths().stream())
                        .toList());
    }

    @Override
    public FeatureVector extract(Image face) {
        return extract(face, extractor -> extractor.extract(face));
    }

    /**
     * Joins features that the caller supplies, so that a component's features can come from a cache.
     *
     * @param face the aligned face image
     * @param componentFeatures maps each component extractor to its unweighted features of {@code face}
     * @return the same vector as {@link #extract(Image)}
     */
    public FeatureVector extract(Image face, Function<FeatureExtractor, FeatureVector> componentFeatures) {
        FeatureSpace space = space(face.width(), face.height());
        FloatBuffer values = FloatBuffer.allocate(space.length());
        for (int i = 0; i < weights.length; i++) {
            for (float value : componentFeatures.apply(extractors.get(i)).toArray()) {
                values.put(weights[i] * value);
            }
        }
        return FeatureVector.of(space, values.array());
    }

    @Override
    public void trace(Image face, float[] attributions, Trace trace) {
        FloatBuffer remaining = FloatBuffer.wrap(attributions);
        for (int i = 0; i < weights.length; i++) {
            FeatureExtractor extractor = extractors.get(i);
            float[] extractorAttributions =
                    new float[extractor.space(face.width(), face.height()).length()];
            int start = remaining.position();
            remaining.get(extractorAttributions);
            Trace extractorTrace = trace.selectFeatures(start, remaining.position(), attributions.length, weights[i]);
            extractor.trace(face, extractorAttributions, extractorTrace);
        }
    }

    /** Closes each component extractor that is {@link AutoCloseable}. */
    @Override
    public void close() {
        Closeables.closeAll(extractors);
    }

    @Override
    public String toString() {
        return "JoinedExtractor" + extractors + (isWeighted() ? " with weights " + Arrays.toString(weights) : "");
    }

    private void write(Section.Writer out) {
        out.parts("parts", extractors);
        if (isWeighted()) {
            out.floats("weights", weights);
        }
    }

    private static JoinedExtractor read(Section in) {
        JoinedExtractor joined = of(in.parts("parts", FeatureExtractor.class).toArray(FeatureExtractor[]::new));
        return in.has("weights") ? new JoinedExtractor(joined.extractors, in.floats("weights")) : joined;
    }
}
