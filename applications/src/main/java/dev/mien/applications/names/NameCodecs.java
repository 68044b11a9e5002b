package dev.mien.applications.names;

import dev.mien.core.store.CodecProvider;
import dev.mien.core.store.Codecs;

/** The codecs of the name attribute extractor and the name odds model. */
final class NameCodecs {
    private NameCodecs() {}

    /** Registers the codecs with {@link Codecs#installed()}. */
    public static final class Provider implements CodecProvider {
        @Override
        public Codecs codecs() {
            return Codecs.of(NameAttributes.CODEC, NameOdds.CODEC);
        }
    }
}
