package dev.mien.core.store;

/**
 * Service interface that contributes codecs to {@link Codecs#installed()}.
 *
 * <p>An implementation is a public class with a public no-argument constructor. Register it in
 * {@code META-INF/services/dev.mien.core.store.CodecProvider}, or with {@code provides} in {@code module-info.java}.
 */
public interface CodecProvider {
    /**
     * Returns this provider's codecs. The method may be called more than once and from any thread. It must return the
     * same {@link Codec} instances each time, and must not depend on {@link Codecs#installed()}.
     *
     * @return codecs whose ids differ from those of all other installed codecs
     */
    Codecs codecs();
}
