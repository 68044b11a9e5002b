package dev.mien.features.extract;

import dev.mien.core.store.CodecProvider;
import dev.mien.core.store.Codecs;

/** Registers the extractor codecs with {@link Codecs#installed()}. */
final class ExtractorCodecs {
    private static final Codecs CODECS = Codecs.of(LlcPyramid.CODEC, JoinedExtractor.CODEC, SymmetricExtractor.CODEC);

    private ExtractorCodecs() {}

    /** The service provider, instantiated by {@link java.util.ServiceLoader}. */
    public static final class Provider implements CodecProvider {
        @Override
        public Codecs codecs() {
            return CODECS;
        }
    }
}
