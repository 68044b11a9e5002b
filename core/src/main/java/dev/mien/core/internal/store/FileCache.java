package dev.mien.core.internal.store;

import dev.mien.core.internal.Preconditions;
import dev.mien.core.store.Codecs;
import dev.mien.core.store.ModelFile;
import dev.mien.core.store.ModelFileException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An on-disk cache with one model file per entry. Threads and processes may share the directory. A missing or
 * corrupt entry is recomputed, so the directory may be cleared at any time. Entries derive from faces, so only
 * their owner can access them.
 *
 * @param <T> the value type
 */
public final class FileCache<T> {
    private static final Logger LOG = LoggerFactory.getLogger(FileCache.class);

    /** Computes a value on a cache miss. */
    @FunctionalInterface
    public interface Loader<T> {
        /** Computes the value. */
        T load() throws IOException;
    }

    private final Class<T> type;
    private final Codecs codecs;
    private final Path cacheDirectory;

    /** Creates a cache; {@code cacheDirectory} is created on the first write. */
    public FileCache(Class<T> type, Codecs codecs, Path cacheDirectory) {
        this.type = type;
        this.codecs = codecs;
        this.cacheDirectory = cacheDirectory;
    }

    /**
     * Returns the cached value for {@code key}, or computes and stores it.
     *
     * @param key a {@link Fingerprint} of all inputs that the value depends on
     */
    public T getOrCompute(String key, Loader<T> loader) throws IOException {
        Preconditions.checkArgument(
                key.matches("[0-9a-f]{32}"), "key must be 32 lowercase hexadecimal digits; got \"%s\"", key);
        Path file = cacheDirectory.resolve(key.substring(0, 2)).resolve(key + ".mien");
        if (Files.exists(file)) {
            try {
                T cached = ModelFile.load(type, codecs, file);
                restrictEntry(file);
                return cached;
            } catch (ModelFileException e) {
                LOG.warn("Recomputing an unreadable cache entry: {}", e.getMessage());
            }
        }
        T result = loader.load();
        AtomicFile.writePrivate(file, out -> ModelFile.save(result, codecs, out));
        return result;
    }

    /** An entry that was copied into the cache may be world-readable. A read-only cache remains usable. */
    private static void restrictEntry(Path file) {
        try {
            OwnerPermissions.restrictMode(file);
        } catch (IOException e) {
            LOG.debug("The mode of {} cannot be changed: {}", file, e.toString());
        }
    }
}
