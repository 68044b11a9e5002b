package dev.mien.core.store;

import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.store.Fingerprint;
import dev.mien.core.internal.store.ModelNode;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * An immutable, thread-safe, ordered set of codecs with unique ids. It defines the types that a model file may contain.
 * A value is encoded by the first codec whose type matches it, and decoded by the codec with the stored id.
 */
public final class Codecs {
    private static final Codecs INSTALLED = discoveredBy(Codecs.class.getClassLoader());

    private final Supplier<List<Codec<?>>> codecs;

    private Codecs(Supplier<List<Codec<?>>> codecs) {
        this.codecs = codecs;
    }

    /**
     * Creates a set of codecs.
     *
     * @param codecs the codecs in order of precedence; a repeated instance is ignored
     * @return the set
     * @throws IllegalArgumentException if two different codecs have the same id
     */
    public static Codecs of(Codec<?>... codecs) {
        return copyOf(Arrays.stream(codecs));
    }

    /**
     * Returns the codecs of all {@link CodecProvider}s, including those of every Mien module that is present.
     *
     * <p>Providers are found by {@link java.util.ServiceLoader} when the set is first used, so a static initializer may
     * store the result. The lookup uses the class loader that loaded Mien, not the thread's context class loader, and
     * therefore gives the same result on every thread, including those of a Spring Boot application or a Spark
     * executor. A shaded jar must merge the {@code META-INF/services} files of its dependencies.
     *
     * @return the installed codecs, ordered by provider class name
     */
    public static Codecs installed() {
        return INSTALLED;
    }

    static Codecs discoveredBy(ClassLoader classLoader) {
        return new Codecs(new CodecRegistry(classLoader)::getCodecs);
    }

    private static Codecs copyOf(Stream<Codec<?>> source) {
        List<Codec<?>> codecs = source.distinct().toList();
        Set<String> ids = new HashSet<>();
        for (Codec<?> codec : codecs) {
            Preconditions.checkArgument(ids.add(codec.id()), "Duplicate codec id \"%s\"", codec.id());
        }
        return new Codecs(() -> codecs);
    }

    /**
     * Appends codecs to this set.
     *
     * @param additional the codecs to append
     * @return the union, in which this set has precedence
     * @throws IllegalArgumentException if two different codecs have the same id
     */
    public Codecs and(Codec<?>... additional) {
        return and(of(additional));
    }

    /**
     * Appends another set to this set.
     *
     * @param additional the codecs to append
     * @return the union, in which this set has precedence
     * @throws IllegalArgumentException if two different codecs have the same id
     */
    public Codecs and(Codecs additional) {
        return copyOf(Stream.concat(toList().stream(), additional.toList().stream()));
    }

    /**
     * Replaces codecs by id.
     *
     * @param overrides codecs that replace those with the same id, or are added if there is none
     * @return the union, in which {@code overrides} has precedence
     */
    public Codecs withOverrides(Codecs overrides) {
        List<String> overriddenIds = overrides.ids();
        return overrides.and(copyOf(toList().stream().filter(codec -> !overriddenIds.contains(codec.id()))));
    }

    /** {@return the codec ids, in order of precedence} */
    public List<String> ids() {
        return toList().stream().map(Codec::id).toList();
    }

    /**
     * Hashes the serialized form of a value.
     *
     * @param value an object that this set can encode
     * @return the first 128 bits of its SHA-256 hash, as 32 hexadecimal digits
     * @throws IllegalArgumentException if the value or a nested object has no codec
     */
    public String fingerprint(Object value) {
        return Fingerprint.ofValue(encode(value));
    }

    /**
     * Tests whether a value stores faces, for a caller that saves it to a stream and must choose the permissions.
     *
     * @param value an object that this set can encode
     * @return whether the codec of the value or of a nested object is declared with {@link Codec#holdingFaces()}
     * @throws IllegalArgumentException if the value or a nested object has no codec
     */
    public boolean holdsFaces(Object value) {
        return containsFaces(encode(value));
    }

    boolean containsFaces(ModelNode root) {
        return toList().stream().anyMatch(codec -> codec.holdsFaces() && root.containsCodec(codec.id()));
    }

    List<Codec<?>> toList() {
        return codecs.get();
    }

    ModelNode encode(Object value) {
        return toList().stream()
                .filter(codec -> codec.type().isInstance(value))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(value.getClass().getName()
                        + " cannot be saved, because it has no codec. Define one with Codec.of and add it to the"
                        + " codecs argument. " + CodecRegistry.MISSING_PROVIDER_ADVICE))
                .encode(value, this);
    }

    Object decode(ModelNode node) {
        return findById(node.codecId())
                .orElseThrow(() -> new UnknownCodecException(node.codecId()))
                .decode(node, this);
    }

    Optional<Codec<?>> findById(String id) {
        return toList().stream().filter(codec -> codec.id().equals(id)).findFirst();
    }

    /** Propagates the id of a missing codec, as the message, through the readers of the enclosing nodes. */
    static final class UnknownCodecException extends RuntimeException {
        private static final long serialVersionUID = 1;

        UnknownCodecException(String id) {
            super(id);
        }
    }
}
