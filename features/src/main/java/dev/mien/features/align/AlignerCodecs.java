package dev.mien.features.align;

import dev.mien.core.store.CodecProvider;
import dev.mien.core.store.Codecs;

/** Registers the aligner codecs with {@link Codecs#installed()}. */
final class AlignerCodecs {
    private static final Codecs CODECS = Codecs.of(TemplateAligner.CODEC, BoxAligner.CODEC);

    private AlignerCodecs() {}

    /** The service provider, instantiated by {@link java.util.ServiceLoader}. */
    public static final class Provider implements CodecProvider {
        @Override
        public Codecs codecs() {
            return CODECS;
        }
    }
}
