package dev.mien.classifiers.ordinal;

import dev.mien.core.store.CodecProvider;
import dev.mien.core.store.Codecs;

/** Registers this package's codecs with {@link Codecs#installed()}. */
final class OrdinalCodecs {
    private OrdinalCodecs() {}

    /** The service provider, instantiated by {@link java.util.ServiceLoader}. */
    public static final class Provider implements CodecProvider {
        @Override
        public Codecs codecs() {
            return Codecs.of(OrdinalRegressor.CODEC, DistributionRegressor.CODEC, CdfRecalibration.CODEC);
        }
    }
}
