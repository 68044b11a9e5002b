package dev.mien.classifiers.svm;

import dev.mien.core.store.CodecProvider;
import dev.mien.core.store.Codecs;

/** Registers this package's codecs with {@link Codecs#installed()}. */
final class SvmCodecs {
    private SvmCodecs() {}

    /** The service provider, instantiated by {@link java.util.ServiceLoader}. */
    public static final class Provider implements CodecProvider {
        @Override
        public Codecs codecs() {
            return Codecs.of(Hyperplane.CODEC, FoldMeans.CODEC, LinearSvm.CODEC, Mfsvm.CODEC);
        }
    }
}
