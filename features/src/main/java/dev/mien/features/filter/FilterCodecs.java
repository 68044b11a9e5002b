package dev.mien.features.filter;

import dev.mien.core.store.CodecProvider;
import dev.mien.core.store.Codecs;

/** Registers the filter codecs with {@link Codecs#installed()}. */
final class FilterCodecs {
    private static final Codecs CODECS =
            Codecs.of(HistogramEqualization.CODEC, TanTriggs.CODEC, EllipticalMask.CODEC, FilteredExtractor.CODEC);

    private FilterCodecs() {}

    /** The service provider, instantiated by {@link java.util.ServiceLoader}. */
    public static final class Provider implements CodecProvider {
        @Override
        public Codecs codecs() {
            return CODECS;
        }
    }
}
