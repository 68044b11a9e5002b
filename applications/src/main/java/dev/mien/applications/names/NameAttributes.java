package dev.mien.applications.names;

import dev.mien.classifiers.pairwise.PairwiseAttributeModel;
import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.image.Image;
import dev.mien.core.internal.math.L2Normalizer;
import dev.mien.core.store.Codec;
import dev.mien.core.store.Codecs;
import dev.mien.features.FacePipeline;
import dev.mien.features.extract.FeatureExtractor;
import dev.mien.features.internal.Closeables;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.stream.Stream;

/**
 * Extracts the pairwise name attributes of Chen, Gallagher and Girod as one L2-normalized channel. Any classifier or
 * verifier can be trained on this representation.
 */
public final class NameAttributes implements FeatureExtractor, AutoCloseable {
    static final Codec<NameAttributes> CODEC = Codec.of(
            "name-attributes",
            NameAttributes.class,
            (attributes, out) -> out.part("source", attributes.source)
                    .part("model", attributes.model)
                    .text("fingerprint", attributes.fingerprint)
                    .integer("fused", attributes.fused ? 1 : 0),
            in -> new NameAttributes(
                    in.part("source", FeatureExtractor.class),
                    in.part("model", PairwiseAttributeModel.class),
                    in.text("fingerprint"),
                    in.integer("fused") != 0));

    private final FeatureExtractor source;
    private final PairwiseAttributeModel model;
    private final String fingerprint;
    private final boolean fused;

    private NameAttributes(FeatureExtractor source, PairwiseAttributeModel model, String fingerprint, boolean fused) {
        this.source = source;
        this.model = model;
        this.fingerprint = fingerprint;
        this.fused = fused;
    }

    /**
     * Creates a pipeline that outputs a model's name attributes.
     *
     * @param trainingPipeline the pipeline that {@code model} was trained with
     * @param model the pairwise attribute model
     * @return the pipeline
     * @throws IllegalArgumentException if the two have different feature spaces
     */
    public static FacePipeline pipeline(FacePipeline trainingPipeline, PairwiseAttributeModel model) {
        return createPipeline(trainingPipeline, model, false);
    }

    private static FacePipeline createPipeline(
            FacePipeline trainingPipeline, PairwiseAttributeModel model, boolean fused) {
        model.requireSpace(trainingPipeline.space());
        return trainingPipeline.toBuilder()
                .extractor(new NameAttributes(
                        trainingPipeline.extractor(), model, Codecs.installed().fingerprint(model), fused))
                .build();
    }

    /**
     * Creates a pipeline that outputs the name attributes followed by the low-level channels, which it extracts once.
     *
     * @param trainingPipeline the pipeline that {@code model} was trained with
     * @param model the pairwise attribute model
     * @return the pipeline
     * @throws IllegalArgumentException if the two have different feature spaces
     */
    public static FacePipeline fusedPipeline(FacePipeline trainingPipeline, PairwiseAttributeModel model) {
        return createPipeline(trainingPipeline, model, true);
    }

    @Override
    public FeatureSpace space(int width, int height) {
        List<Integer> lowLevel = source.space(width, height).channelLengths();
        return new FeatureSpace(
                (fused ? "fused-attributes-" : "attributes-") + fingerprint,
                Stream.concat(Stream.of(model.pairs().size()), fused ? lowLevel.stream() : Stream.empty())
                        .toList());
    }

    @Override
    public FeatureVector extract(Image face) {
        FeatureSpace space = space(face.width(), face.height());
        FeatureVector lowLevel =
                new FeatureVector(model.space(), source.extract(face).values());
        FloatBuffer values =
                FloatBuffer.allocate(space.length()).put(L2Normalizer.normalizeInPlace(model.attributes(lowLevel)));
        return FeatureVector.of(space, (fused ? values.put(lowLevel.toArray()) : values).array());
    }

    /** Closes the low-level extractor if it is {@link AutoCloseable}. */
    @Override
    public void close() {
        Closeables.closeAll(List.of(source));
    }
}
