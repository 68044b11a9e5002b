package dev.mien.core;

import dev.mien.core.math.LinearMap;
import dev.mien.core.math.PcaSketch;
import dev.mien.core.math.SparseVector;
import dev.mien.core.store.CodecProvider;
import dev.mien.core.store.Codecs;
import dev.mien.core.store.Provenance;

/** Registers the codecs of the core module. */
final class CoreCodecs {
    private CoreCodecs() {}

    /** The service implementation, which {@code ServiceLoader} requires to be public. */
    public static final class Provider implements CodecProvider {
        @Override
        public Codecs codecs() {
            return Codecs.of(
                    FeatureSpace.CODEC, Provenance.CODEC, LinearMap.CODEC, SparseVector.CODEC, PcaSketch.CODEC);
        }
    }
}
