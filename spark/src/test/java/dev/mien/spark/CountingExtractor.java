package dev.mien.spark;

import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.image.Image;
import dev.mien.core.store.Codec;
import dev.mien.core.store.Codecs;
import dev.mien.features.FacePipeline;
import dev.mien.features.align.FaceAligner;
import dev.mien.features.extract.FeatureExtractor;
import dev.mien.features.texture.Pixels;
import java.util.concurrent.atomic.AtomicInteger;

/** A custom extractor that counts its deserializations and calls. It throws for an all-black face. */
public final class CountingExtractor implements FeatureExtractor, OwnCodecs {
    static final AtomicInteger LOAD_COUNT = new AtomicInteger();
    static final AtomicInteger CALL_COUNT = new AtomicInteger();

    private static final Codecs CODECS =
            Codecs.of(Codec.of("test-counting", CountingExtractor.class, (extractor, out) -> {}, in -> {
                LOAD_COUNT.incrementAndGet();
                return new CountingExtractor();
            }));

    static FacePipeline createPipeline() {
        LOAD_COUNT.set(0);
        CALL_COUNT.set(0);
        return FacePipeline.builder()
                .aligner(FaceAligner.box(8))
                .extractor(new CountingExtractor())
                .build();
    }

    @Override
    public FeatureSpace space(int width, int height) {
        return Pixels.raw().space(width, height);
    }

    @Override
    public FeatureVector extract(Image face) {
        CALL_COUNT.incrementAndGet();
        FeatureVector pixels = Pixels.raw().extract(face);
        if (pixels.values().nonZeroCount() == 0) {
            throw new IllegalStateException("all black");
        }
        return pixels;
    }

    @Override
    public Codecs codecs() {
        return CODECS;
    }
}
