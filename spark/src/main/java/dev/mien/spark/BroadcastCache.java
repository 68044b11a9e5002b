package dev.mien.spark;

import org.apache.spark.SparkContext;
import org.apache.spark.sql.Dataset;
import org.jspecify.annotations.Nullable;

/** Holds a stage's model on the driver, and broadcasts it once per Spark context for the stage and its copies. */
final class BroadcastCache<T> {
    private final Class<T> type;
    private final T value;
    private @Nullable SparkContext context;
    private @Nullable BroadcastModel<T> broadcast;

    /** Fails fast if {@code value} has no codec. Otherwise an overwriting save would fail after deleting its target. */
    BroadcastCache(Class<T> type, T value) {
        ModelSerializer.STORAGE_CODECS.fingerprint(value);
        this.type = type;
        this.value = value;
    }

    T value() {
        return value;
    }

    synchronized BroadcastModel<T> getOrBroadcast(Dataset<?> data) {
        SparkContext current = data.sparkSession().sparkContext();
        if (broadcast == null || !current.equals(context)) {
            context = current;
            broadcast = new BroadcastModel<>(current, type, value);
        }
        return broadcast;
    }
}
