package dev.mien.features;

import dev.mien.core.store.CodecProvider;
import dev.mien.core.store.Codecs;

/** Registers the pipeline codec with {@link Codecs#installed()}. */
final class PipelineCodecs {
    private static final Codecs CODECS = Codecs.of(FacePipeline.CODEC);

    private PipelineCodecs() {}

    /** The service provider, instantiated by {@link java.util.ServiceLoader}. */
    public static final class Provider implements CodecProvider {
        @Override
        public Codecs codecs() {
            return CODECS;
        }
    }
}
