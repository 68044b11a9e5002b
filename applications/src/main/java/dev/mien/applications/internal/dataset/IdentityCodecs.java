package dev.mien.applications.internal.dataset;

import dev.mien.core.store.CodecProvider;
import dev.mien.core.store.Codecs;

/** The codec of the identity calibration. */
final class IdentityCodecs {
    private IdentityCodecs() {}

    /** Registers the codec with {@link Codecs#installed()}. */
    public static final class Provider implements CodecProvider {
        @Override
        public Codecs codecs() {
            return Codecs.of(IdentityCalibration.CODEC);
        }
    }
}
