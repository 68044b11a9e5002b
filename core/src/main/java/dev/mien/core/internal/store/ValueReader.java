package dev.mien.core.internal.store;

import dev.mien.core.internal.Preconditions;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;

/**
 * Parses the output of {@link ValueWriter}. Each length is validated against the declared remaining size, and
 * memory is allocated only as bytes are read. Malformed input throws {@link IllegalArgumentException}, and
 * truncated input throws {@link EOFException}.
 */
public final class ValueReader {
    private static final int MAX_DEPTH = 64;
    private static final TypeTag[] TAGS = TypeTag.values();

    private final InputStream in;
    private long remainingBytes;

    /** Creates a reader that consumes at most {@code length} bytes. */
    public ValueReader(InputStream in, long length) {
        this.in = in;
        this.remainingBytes = length;
    }

    /** Reads the root node, which must span the declared length exactly. */
    public ModelNode readRoot() throws IOException {
        Object root = readValue(0);
        Preconditions.checkArgument(root instanceof ModelNode, "the root value is not a node");
        Preconditions.checkArgument(
                remainingBytes == 0, "%d bytes remain after the root node; expected 0", remainingBytes);
        return (ModelNode) root;
    }

    /** Reads exactly {@code count} bytes into a little-endian buffer. */
    public static ByteBuffer readFully(InputStream in, int count) throws IOException {
        byte[] bytes = in.readNBytes(count);
        if (bytes.length < count) {
            throw new EOFException();
        }
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    static void checkDepth(int depth) {
        Preconditions.checkArgument(depth < MAX_DEPTH, "nesting depth exceeds the model file limit of %d", MAX_DEPTH);
    }

    private Object readValue(int depth) throws IOException {
        checkDepth(depth);
        return switch (TAGS[Preconditions.checkInRange("type tag", readBytes(1).get(), 0, TAGS.length - 1)]) {
            case INTEGER -> readBytes(Long.BYTES).getLong();
            case NUMBER -> readBytes(Double.BYTES).getDouble();
            case TEXT -> StandardCharsets.UTF_8.decode(readBytes(readCount())).toString();
            case BYTES -> readArray(1, byte[]::new, ByteBuffer::get);
            case SHORTS ->
                readArray(
                        Short.BYTES,
                        short[]::new,
                        (from, to) -> from.asShortBuffer().get(to));
            case INTS ->
                readArray(
                        Integer.BYTES,
                        int[]::new,
                        (from, to) -> from.asIntBuffer().get(to));
            case FLOATS ->
                readArray(
                        Float.BYTES,
                        float[]::new,
                        (from, to) -> from.asFloatBuffer().get(to));
            case LIST -> readList(depth + 1);
            case NODE -> readNode(depth + 1);
        };
    }

    private <A> A readArray(int elementBytes, IntFunction<A> allocator, BiConsumer<ByteBuffer, A> copier)
            throws IOException {
        int count = readCount();
        ByteBuffer bytes = readBytes((long) count * elementBytes);
        A array = allocator.apply(count);
        copier.accept(bytes, array);
        return array;
    }

    private List<Object> readList(int depth) throws IOException {
        List<Object> list = new ArrayList<>();
        for (int remainingCount = readCount(); remainingCount > 0; remainingCount--) {
            list.add(readValue(depth));
        }
        return list;
    }

    private ModelNode readNode(int depth) throws IOException {
        int count = readCount();
        String codecId = readName(depth);
        Map<String, Object> values = new TreeMap<>();
        for (int i = 0; i < count; i++) {
            String name = readName(depth);
            Preconditions.checkArgument(
                    values.put(name, readValue(depth)) == null, "field \"%s\" occurs twice in %s", name, codecId);
        }
        return new ModelNode(codecId, values);
    }

    private String readName(int depth) throws IOException {
        Object name = readValue(depth);
        Preconditions.checkArgument(name instanceof String, "a codec id or field name is not a string");
        return (String) name;
    }

    private int readCount() throws IOException {
        return Preconditions.checkAtLeast(
                "element count", readBytes(Integer.BYTES).getInt(), 0);
    }

    private ByteBuffer readBytes(long count) throws IOException {
        long maxCount = Math.min(remainingBytes, Integer.MAX_VALUE - 8);
        if (count > maxCount) {
            throw new IllegalArgumentException("a value has " + count + " bytes; expected at most " + maxCount);
        }
        remainingBytes -= count;
        return readFully(in, (int) count);
    }
}
