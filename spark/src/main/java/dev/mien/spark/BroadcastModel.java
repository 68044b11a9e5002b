package dev.mien.spark;

import java.io.Serializable;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A broadcast object that each executor deserializes once and shares among its tasks. */
final class BroadcastModel<T> implements Serializable {
    private static final long serialVersionUID = 1;
    private static final Logger LOG = LoggerFactory.getLogger(BroadcastModel.class);

    /** Caches the deserialized object. Spark keeps one instance of a broadcast value per executor. */
    private static final class LazyPayload implements Serializable {
        private static final long serialVersionUID = 1;

        private final byte[] bytes;
        private transient @Nullable Object loaded;

        LazyPayload(byte[] bytes) {
            this.bytes = bytes;
        }

        synchronized <V> V getOrDeserialize(Class<V> type) {
            if (loaded == null) {
                LOG.info("Loading a {} of {} bytes", type.getSimpleName(), bytes.length);
                loaded = ModelSerializer.deserialize(type, bytes);
            }
            return type.cast(loaded);
        }
    }

    private final Class<T> type;
    private final Broadcast<LazyPayload> payload;

    BroadcastModel(SparkContext context, Class<T> type, T value) {
        this.type = type;
        this.payload =
                JavaSparkContext.fromSparkContext(context).broadcast(new LazyPayload(ModelSerializer.serialize(value)));
    }

    T get() {
        return payload.value().getOrDeserialize(type);
    }
}
