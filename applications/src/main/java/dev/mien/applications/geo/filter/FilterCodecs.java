package dev.mien.applications.geo.filter;

import dev.mien.core.store.CodecProvider;
import dev.mien.core.store.Codecs;

/** The model file codecs of this package. */
final class FilterCodecs {
    private FilterCodecs() {}

    /** Registers the codecs with {@link Codecs#installed()}. */
    public static final class Provider implements CodecProvider {
        @Override
        public Codecs codecs() {
            return Codecs.of(FrontalFilter.CODEC);
        }
    }
}
