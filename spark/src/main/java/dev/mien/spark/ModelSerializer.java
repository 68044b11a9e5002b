package dev.mien.spark;

import dev.mien.applications.geo.filter.FrontalFilter;
import dev.mien.core.math.PcaSketch;
import dev.mien.core.math.SparseVector;
import dev.mien.core.store.Codecs;
import dev.mien.core.store.ModelFile;
import dev.mien.features.neural.OnnxNetwork;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ServiceLoader;

/** Serializes Mien objects as in-memory model files, because every Spark serializer supports byte arrays. */
final class ModelSerializer {
    /** The codecs of a saved stage's files, which reference a network of over 64 MB by hash. */
    static final Codecs STORAGE_CODECS = ServiceLoader.load(OwnCodecs.class).stream()
            .map(provider -> provider.get().codecs())
            .reduce(Codecs.installed(), Codecs::and);

    /** The codecs of broadcast and shuffled data. The first codec of a type writes it, so networks are inlined. */
    private static final Codecs TRANSPORT_CODECS = Codecs.of(
                    SparseVector.CODEC, OnnxNetwork.inlineCodec(), PcaSketch.CODEC, FrontalFilter.CODEC)
            .and(STORAGE_CODECS);

    private ModelSerializer() {}

    /** Throws {@link IllegalArgumentException} if a component of {@code value} has no codec. */
    static byte[] serialize(Object value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            ModelFile.save(value, TRANSPORT_CODECS, bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    static <T> T deserialize(Class<T> type, byte[] bytes) {
        try {
            return ModelFile.load(
                    type, TRANSPORT_CODECS, new ByteArrayInputStream(bytes), "The serialized " + type.getSimpleName());
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }
}
