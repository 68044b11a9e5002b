package dev.mien.core.internal.store;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Serializes a {@link ModelNode} or a field value as tagged little-endian bytes. */
public final class ValueWriter {
    private final OutputStream out;

    /** Creates a writer that neither flushes nor closes {@code out}. */
    public ValueWriter(OutputStream out) {
        this.out = out;
    }

    /** Writes a value and, recursively, its nested values. */
    public void write(Object value) throws IOException {
        write(value, 0);
    }

    private void write(Object value, int depth) throws IOException {
        ValueReader.checkDepth(depth);
        if (value instanceof Long integer) {
            writeBuffer(allocateTagged(TypeTag.INTEGER, Long.BYTES).putLong(integer));
        } else if (value instanceof Double number) {
            writeBuffer(allocateTagged(TypeTag.NUMBER, Double.BYTES).putDouble(number));
        } else if (value instanceof String text) {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            writeArray(TypeTag.TEXT, bytes.length, 1, buffer -> buffer.put(bytes));
        } else if (value instanceof byte[] bytes) {
            writeArray(TypeTag.BYTES, bytes.length, 1, buffer -> buffer.put(bytes));
        } else if (value instanceof short[] shorts) {
            writeArray(
                    TypeTag.SHORTS,
                    shorts.length,
                    Short.BYTES,
                    buffer -> buffer.asShortBuffer().put(shorts));
        } else if (value instanceof int[] ints) {
            writeArray(
                    TypeTag.INTS,
                    ints.length,
                    Integer.BYTES,
                    buffer -> buffer.asIntBuffer().put(ints));
        } else if (value instanceof float[] floats) {
            writeArray(
                    TypeTag.FLOATS,
                    floats.length,
                    Float.BYTES,
                    buffer -> buffer.asFloatBuffer().put(floats));
        } else if (value instanceof List<?> list) {
            writeBuffer(allocateTagged(TypeTag.LIST, Integer.BYTES).putInt(list.size()));
            for (Object element : list) {
                write(element, depth + 1);
            }
        } else {
            writeNode((ModelNode) value, depth + 1);
        }
    }

    private void writeNode(ModelNode node, int depth) throws IOException {
        writeBuffer(
                allocateTagged(TypeTag.NODE, Integer.BYTES).putInt(node.values().size()));
        write(node.codecId(), depth);
        for (Map.Entry<String, Object> entry : node.values().entrySet()) {
            write(entry.getKey(), depth);
            write(entry.getValue(), depth);
        }
    }

    private void writeArray(TypeTag tag, int count, int elementBytes, Consumer<ByteBuffer> filler) throws IOException {
        ByteBuffer buffer = allocateTagged(tag, Math.addExact(Integer.BYTES, Math.multiplyExact(count, elementBytes)));
        filler.accept(buffer.putInt(count));
        writeBuffer(buffer);
    }

    private static ByteBuffer allocateTagged(TypeTag tag, int bytes) {
        return ByteBuffer.allocate(1 + bytes).order(ByteOrder.LITTLE_ENDIAN).put((byte) tag.code());
    }

    @SuppressWarnings("ByteBufferBackingArray") // Buffers come from allocateTagged and are completely filled.
    private void writeBuffer(ByteBuffer buffer) throws IOException {
        out.write(buffer.array());
    }
}
