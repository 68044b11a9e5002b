package dev.mien.features.neural;

import dev.mien.core.store.CodecProvider;
import dev.mien.core.store.Codecs;

/** Registers the codecs of the ONNX detectors and extractors with {@link Codecs#installed()}. */
final class NeuralCodecs {
    private static final Codecs CODECS = Codecs.of(
            YuNet.CODEC,
            OnnxEmbedding.CODEC,
            FaceNetwork.CODEC,
            NetworkDetector.CODEC,
            DetectorCalibration.CODEC,
            NetworkCache.createNetworkCodec(NetworkCache::standard));

    private NeuralCodecs() {}

    /** The service provider, instantiated by {@link java.util.ServiceLoader}. */
    public static final class Provider implements CodecProvider {
        @Override
        public Codecs codecs() {
            return CODECS;
        }
    }
}
