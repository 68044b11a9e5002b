package dev.mien.spark;

import dev.mien.core.store.Codecs;

/**
 * A service provider of the codecs for custom detectors, extractors and models, which Spark requires to broadcast and
 * save them. Register the implementation in {@code META-INF/services/dev.mien.spark.OwnCodecs} in the job's jar.
 */
public interface OwnCodecs {
    /** {@return the codecs of the custom types} */
    Codecs codecs();
}
