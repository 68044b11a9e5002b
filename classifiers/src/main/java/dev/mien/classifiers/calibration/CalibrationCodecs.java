package dev.mien.classifiers.calibration;

import dev.mien.core.store.CodecProvider;
import dev.mien.core.store.Codecs;

/** Registers this package's codecs with {@link Codecs#installed()}. */
final class CalibrationCodecs {
    private CalibrationCodecs() {}

    /** The service provider, instantiated by {@link java.util.ServiceLoader}. */
    public static final class Provider implements CodecProvider {
        @Override
        public Codecs codecs() {
            return Codecs.of(Calibration.CODEC);
        }
    }
}
