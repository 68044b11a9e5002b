package dev.mien.features.llc;

import dev.mien.core.store.CodecProvider;
import dev.mien.core.store.Codecs;

/** Registers the codebook codec with {@link Codecs#installed()}. */
final class CodebookCodecs {
    private static final Codecs CODECS = Codecs.of(Codebook.CODEC);

    private CodebookCodecs() {}

    /** The service provider, instantiated by {@link java.util.ServiceLoader}. */
    public static final class Provider implements CodecProvider {
        @Override
        public Codecs codecs() {
            return CODECS;
        }
    }
}
