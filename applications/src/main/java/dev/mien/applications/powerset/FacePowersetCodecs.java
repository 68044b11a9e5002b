package dev.mien.applications.powerset;

import dev.mien.core.store.CodecProvider;
import dev.mien.core.store.Codecs;

/** The codecs of {@link FacePowerset}. */
final class FacePowersetCodecs {
    private FacePowersetCodecs() {}

    /** Registers the codecs with {@link Codecs#installed()}. */
    public static final class Provider implements CodecProvider {
        @Override
        public Codecs codecs() {
            return Codecs.of(FacePowerset.CODEC);
        }
    }
}
