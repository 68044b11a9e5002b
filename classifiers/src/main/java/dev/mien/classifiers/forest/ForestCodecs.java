package dev.mien.classifiers.forest;

import dev.mien.core.store.CodecProvider;
import dev.mien.core.store.Codecs;

/** Registers the codecs of this package with {@link Codecs#installed()}. */
final class ForestCodecs {
    private ForestCodecs() {}

    /** The service provider, instantiated by {@link java.util.ServiceLoader}. */
    public static final class Provider implements CodecProvider {
        @Override
        public Codecs codecs() {
            return Codecs.of(RandomForest.CODEC, DecisionTree.CODEC);
        }
    }
}
