package dev.mien.applications;

import dev.mien.core.store.CodecProvider;
import dev.mien.core.store.Codecs;

/** The codecs of the face models and the analyzer. */
final class FaceModelCodecs {
    private FaceModelCodecs() {}

    /** Registers the codecs with {@link Codecs#installed()}. */
    public static final class Provider implements CodecProvider {
        @Override
        public Codecs codecs() {
            return Codecs.of(FaceClassifier.CODEC, FaceRegressor.CODEC, AnalyzerCodec.CODEC, AnalyzerHead.CODEC);
        }
    }
}
