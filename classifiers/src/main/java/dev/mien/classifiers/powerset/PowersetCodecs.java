package dev.mien.classifiers.powerset;

import dev.mien.core.store.CodecProvider;
import dev.mien.core.store.Codecs;

/** Registers this package's codecs with {@link Codecs#installed()}. */
final class PowersetCodecs {
    private PowersetCodecs() {}

    /** The service provider, instantiated by {@link java.util.ServiceLoader}. */
    public static final class Provider implements CodecProvider {
        @Override
        public Codecs codecs() {
            return Codecs.of(
                    PowersetModel.CODEC,
                    AttributeClassifier.CODEC,
                    CombinationIndex.CODEC,
                    NearestMeanScorer.CODEC,
                    KnnScorer.CODEC,
                    LogitScaling.CODEC,
                    PowersetCalibration.CODEC);
        }
    }
}
