package dev.mien.testing;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/**
 * A mutable model file node. It is a reference implementation of format 1 as specified in
 * {@code docs/model-files.md}, independent of the library code.
 */
public record StoredNode(String codecId, SortedMap<String, Object> values) {
    private static final byte[] MAGIC = HexFormat.of().parseHex("894d49454e0d0a1a");
    private static final int HEADER_BYTES = 24;

    /** Creates a node with a copy of {@code values}. */
    public static StoredNode of(String codecId, Map<String, ?> values) {
        return new StoredNode(codecId, new TreeMap<>(values));
    }

    /** Parses the root node of a valid file. */
    public static StoredNode read(byte[] file) {
        return (StoredNode)
                readValue(ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).position(HEADER_BYTES));
    }

    /** Wraps arbitrary contents in a header and valid checksums. */
    public static byte[] wrapContents(int version, byte[] contents) {
        byte[] fields =
                allocateBuffer(12).putInt(version).putLong(contents.length).array();
        return allocateBuffer(HEADER_BYTES + contents.length + 4)
                .put(MAGIC)
                .put(fields)
                .putInt(computeChecksum(fields))
                .put(contents)
                .putInt(computeChecksum(contents))
                .array();
    }

    /** Serializes a format-1 file with this node as its root. */
    public byte[] toFileBytes() {
        return wrapContents(1, toContentBytes());
    }

    /** Serializes this node without the header and checksum. */
    public byte[] toContentBytes() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        writeValue(this, out);
        return out.toByteArray();
    }

    /** Returns a deep copy. */
    public StoredNode deepCopy() {
        return read(toFileBytes());
    }

    /** Lists this node and its descendants in pre-order. */
    public List<StoredNode> listNodes() {
        return streamNodes(this).toList();
    }

    /** Returns the first node in pre-order with the given codec id. */
    public StoredNode findFirst(String id) {
        return streamNodes(this)
                .filter(node -> node.codecId.equals(id))
                .findFirst()
                .orElseThrow();
    }

    private static Stream<StoredNode> streamNodes(Object value) {
        if (value instanceof StoredNode node) {
            return Stream.concat(Stream.of(node), node.values.values().stream().flatMap(StoredNode::streamNodes));
        }
        return value instanceof List<?> list ? list.stream().flatMap(StoredNode::streamNodes) : Stream.empty();
    }

    private static Object readValue(ByteBuffer in) {
        int tag = in.get();
        if (tag < 2) {
            return tag == 0 ? (Object) in.getLong() : (Object) in.getDouble();
        }
        int count = in.getInt();
        switch (tag) {
            case 2, 3 -> {
                byte[] bytes = new byte[count];
                in.get(bytes);
                return tag == 2 ? new String(bytes, StandardCharsets.UTF_8) : bytes;
            }
            case 4 -> {
                short[] shorts = new short[count];
                in.asShortBuffer().get(shorts);
                in.position(in.position() + 2 * count);
                return shorts;
            }
            case 5 -> {
                return IntStream.range(0, count).map(i -> in.getInt()).toArray();
            }
            case 6 -> {
                float[] floats = new float[count];
                in.asFloatBuffer().get(floats);
                in.position(in.position() + 4 * count);
                return floats;
            }
            case 7 -> {
                return IntStream.range(0, count).mapToObj(i -> readValue(in)).toList();
            }
            default -> {
                StoredNode node = of((String) readValue(in), Map.of());
                IntStream.range(0, count).forEach(i -> node.values.put((String) readValue(in), readValue(in)));
                return node;
            }
        }
    }

    private static void writeValue(Object value, ByteArrayOutputStream out) {
        if (value instanceof List<?> list) {
            out.writeBytes(allocateWithCount(7, list.size(), 0).array());
            list.forEach(element -> writeValue(element, out));
        } else if (value instanceof StoredNode node) {
            out.writeBytes(allocateWithCount(8, node.values.size(), 0).array());
            writeValue(node.codecId, out);
            node.values.forEach((name, element) -> {
                writeValue(name, out);
                writeValue(element, out);
            });
        } else {
            out.writeBytes(encodeLeaf(value).array());
        }
    }

    private static ByteBuffer encodeLeaf(Object value) {
        ByteBuffer bytes;
        if (value instanceof Long integer) {
            bytes = allocateBuffer(9).put((byte) 0).putLong(integer);
        } else if (value instanceof Double number) {
            bytes = allocateBuffer(9).put((byte) 1).putDouble(number);
        } else if (value instanceof String text) {
            bytes = encodeLeaf(text.getBytes(StandardCharsets.UTF_8)).put(0, (byte) 2);
        } else if (value instanceof byte[] array) {
            bytes = allocateWithCount(3, array.length, 1).put(array);
        } else if (value instanceof short[] array) {
            bytes = allocateWithCount(4, array.length, 2);
            bytes.asShortBuffer().put(array);
        } else if (value instanceof int[] array) {
            bytes = allocateWithCount(5, array.length, 4);
            bytes.asIntBuffer().put(array);
        } else {
            bytes = allocateWithCount(6, ((float[]) value).length, 4);
            bytes.asFloatBuffer().put((float[]) value);
        }
        return bytes;
    }

    private static ByteBuffer allocateWithCount(int tag, int count, int elementBytes) {
        return allocateBuffer(5 + count * elementBytes).put((byte) tag).putInt(count);
    }

    private static ByteBuffer allocateBuffer(int length) {
        return ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static int computeChecksum(byte[] bytes) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes);
        return (int) checksum.getValue();
    }
}
