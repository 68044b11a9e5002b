package dev.mien.features.locate;

import dev.mien.core.store.CodecProvider;
import dev.mien.core.store.Codecs;

/** Registers the landmark locator codecs with {@link Codecs#installed()}. */
final class LocatorCodecs {
    private static final Codecs CODECS = Codecs.of(LandmarkLocator.CODEC, RegressionStage.CODEC);

    private LocatorCodecs() {}

    /** The service provider, instantiated by {@link java.util.ServiceLoader}. */
    public static final class Provider implements CodecProvider {
        @Override
        public Codecs codecs() {
            return CODECS;
        }
    }
}
