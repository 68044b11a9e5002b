package dev.mien.core.store;

import java.util.Comparator;
import java.util.List;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/**
 * Discovers {@link CodecProvider}s on first use and caches their codecs.
 *
 * <p>Discovery initializes the providers' model classes. It holds no lock and runs outside this class's static
 * initializer, so it cannot deadlock with a thread that is initializing one of those classes. Threads that race may
 * each run the discovery, with equal results. A failure is not cached.
 */
final class CodecRegistry {
    static final String MISSING_PROVIDER_ADVICE =
            "If this application is a shaded jar, merge the META-INF/services files of its dependencies"
                    + " (ServicesResourceTransformer in Maven, mergeServiceFiles() in Gradle)";

    private final @Nullable ClassLoader classLoader;

    @SuppressWarnings("ThreadLocalUsage") // Reentrancy is tracked per registry.
    private final ThreadLocal<Boolean> discovering = ThreadLocal.withInitial(() -> false);

    private volatile @Nullable List<Codec<?>> cachedCodecs;

    CodecRegistry(@Nullable ClassLoader classLoader) {
        this.classLoader = classLoader;
    }

    List<Codec<?>> getCodecs() {
        List<Codec<?>> codecs = cachedCodecs;
        if (codecs == null) {
            codecs = discoverCodecs();
            cachedCodecs = codecs;
        }
        return codecs;
    }

    /** Sorts the providers by class name, so that codec precedence does not depend on the class path order. */
    private List<Codec<?>> discoverCodecs() {
        if (discovering.get()) {
            throw new IllegalStateException(
                    "A CodecProvider depends on Codecs.installed(); list its codecs with Codecs.of instead");
        }
        discovering.set(true);
        try {
            return ServiceLoader.load(CodecProvider.class, classLoader).stream()
                    .sorted(Comparator.comparing(provider -> provider.type().getName()))
                    .map(provider -> provider.get().codecs())
                    .reduce(Codecs.of(), Codecs::and)
                    .toList();
        } finally {
            discovering.remove();
        }
    }
}
