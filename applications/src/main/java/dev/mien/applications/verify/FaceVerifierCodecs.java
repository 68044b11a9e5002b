package dev.mien.applications.verify;

import dev.mien.core.store.CodecProvider;
import dev.mien.core.store.Codecs;

/** Registers the codecs of this package with {@link Codecs#installed()}. */
final class FaceVerifierCodecs {
    private FaceVerifierCodecs() {}

    /** The service provider, instantiated by {@link java.util.ServiceLoader}. */
    public static final class Provider implements CodecProvider {
        @Override
        public Codecs codecs() {
            return Codecs.of(FaceVerifier.CODEC);
        }
    }
}
