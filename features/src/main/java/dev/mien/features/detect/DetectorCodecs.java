package dev.mien.features.detect;

import dev.mien.core.store.CodecProvider;
import dev.mien.core.store.Codecs;

/** Registers the detector codecs with {@link Codecs#installed()}. */
final class DetectorCodecs {
    private static final Codecs CODECS = Codecs.of(HaarDetector.CODEC, LocatorDetector.CODEC, RefinedDetector.CODEC);

    private DetectorCodecs() {}

    /** The service provider, instantiated by {@link java.util.ServiceLoader}. */
    public static final class Provider implements CodecProvider {
        @Override
        public Codecs codecs() {
            return CODECS;
        }
    }
}
