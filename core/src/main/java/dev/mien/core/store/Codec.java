package dev.mien.core.store;

import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.store.ModelNode;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * Serializes one type to and from a model file. Files refer to a codec by id, never by class name, so an id
 * must not change.
 *
 * @param <T> the serialized type
 */
public final class Codec<T> {
    private final String id;
    private final Class<T> type;
    private final BiConsumer<T, Section.Writer> writer;
    private final Function<Section, T> reader;
    private final OptionalInt maxNestingDepth;
    private final boolean holdsFaces;

    private Codec(
            String id,
            Class<T> type,
            BiConsumer<T, Section.Writer> writer,
            Function<Section, T> reader,
            OptionalInt maxNestingDepth,
            boolean holdsFaces) {
        this.id = id;
        this.type = type;
        this.writer = writer;
        this.reader = reader;
        this.maxNestingDepth = maxNestingDepth;
        this.holdsFaces = holdsFaces;
    }

    /**
     * Defines a codec.
     *
     * @param <T> the serialized type
     * @param id the identifier in files, unique among the codecs in use; prefix it with a namespace that you own
     * @param type the class whose instances this codec writes
     * @param writer writes the fields of an instance
     * @param reader creates an instance from its fields; it throws {@link IllegalArgumentException} for invalid
     *     values, which is reported as a corrupt file
     * @return the codec
     */
    public static <T> Codec<T> of(
            String id, Class<T> type, BiConsumer<T, Section.Writer> writer, Function<Section, T> reader) {
        return new Codec<>(id, type, writer, reader, OptionalInt.empty(), /* holdsFaces= */ false);
    }

    /**
     * Limits how deeply values of this type may be nested in each other, on both save and load. A type that
     * evaluates a nested component twice needs a limit, because its cost is exponential in the depth: a small file
     * could otherwise double it 60 times.
     *
     * @param maxDepth the maximum nesting depth, at least 1
     * @return a copy of this codec with the limit
     * @throws IllegalArgumentException if {@code maxDepth} is below 1
     */
    public Codec<T> nestedAtMost(int maxDepth) {
        Preconditions.checkAtLeast("maxDepth", maxDepth, 1);
        return new Codec<>(id, type, writer, reader, OptionalInt.of(maxDepth), holdsFaces);
    }

    /**
     * Declares that values of this type store images or feature vectors of individual faces. A model file that
     * contains such a value, at any depth, is saved with access for its owner only.
     *
     * @return a copy of this codec with the declaration
     */
    public Codec<T> holdingFaces() {
        return new Codec<>(id, type, writer, reader, maxNestingDepth, /* holdsFaces= */ true);
    }

    /** {@return the identifier of this codec in model files} */
    public String id() {
        return id;
    }

    /** {@return the serialized type} */
    public Class<T> type() {
        return type;
    }

    boolean holdsFaces() {
        return holdsFaces;
    }

    ModelNode encode(Object value, Codecs codecs) {
        Section.Writer out = new Section.Writer(codecs);
        writer.accept(type.cast(value), out);
        return checkNestingDepth(out.toNode(id));
    }

    T decode(ModelNode node, Codecs codecs) {
        return reader.apply(new Section(checkNestingDepth(node), codecs));
    }

    private ModelNode checkNestingDepth(ModelNode node) {
        maxNestingDepth.ifPresent(maxDepth ->
                Preconditions.checkInRange("The nesting depth of " + id, node.computeNestingDepth(), 1, maxDepth));
        return node;
    }
}
