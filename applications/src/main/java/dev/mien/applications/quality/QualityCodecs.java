package dev.mien.applications.quality;

import dev.mien.core.store.CodecProvider;
import dev.mien.core.store.Codecs;

/** The codec of the quality calibration. */
final class QualityCodecs {
    private QualityCodecs() {}

    /** Registers the codec with {@link Codecs#installed()}. */
    public static final class Provider implements CodecProvider {
        @Override
        public Codecs codecs() {
            return Codecs.of(QualityCalibration.CODEC);
        }
    }
}
