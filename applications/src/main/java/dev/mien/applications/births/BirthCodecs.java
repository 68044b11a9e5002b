package dev.mien.applications.births;

import dev.mien.core.store.CodecProvider;
import dev.mien.core.store.Codecs;

/** The codecs of the birth statistics. */
final class BirthCodecs {
    private BirthCodecs() {}

    /** Registers the codecs with {@link Codecs#installed()}. */
    public static final class Provider implements CodecProvider {
        @Override
        public Codecs codecs() {
            return Codecs.of(NameStatistics.CODEC);
        }
    }
}
