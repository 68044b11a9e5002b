package dev.mien.features.photo;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * The entries of the first image file directory (IFD) of a TIFF or BigTIFF file. As in libtiff, the first of duplicate
 * tags is used. Reading beyond the end of the file throws {@link IndexOutOfBoundsException}.
 */
final class TiffDirectory {
    static final int SUBFILE_TYPE = 254;
    static final int WIDTH = 256;
    static final int HEIGHT = 257;
    static final int BITS_PER_SAMPLE = 258;
    static final int COMPRESSION = 259;
    static final int PHOTOMETRIC = 262;
    static final int FILL_ORDER = 266;
    static final int STRIP_OFFSETS = 273;
    static final int SAMPLES = 277;
    static final int ROWS_PER_STRIP = 278;
    static final int STRIP_BYTES = 279;
    static final int PLANAR_CONFIGURATION = 284;
    static final int PREDICTOR = 317;
    static final int COLOR_MAP = 320;
    static final int TILE_WIDTH = 322;
    static final int TILE_HEIGHT = 323;
    static final int TILE_OFFSETS = 324;
    static final int TILE_BYTES = 325;
    static final int INK_SET = 332;
    static final int EXTRA_SAMPLES = 338;
    static final int SAMPLE_FORMAT = 339;
    static final int DNG_VERSION = 50_706;

    static final short LONG = 4;

    private static final int ORIENTATION = 274;
    private static final short BYTE = 1;
    private static final short SHORT = 3;
    private static final short LONG8 = 16;
    private static final short BIG_TIFF_VERSION = 43;

    private final ByteBuffer buffer;

    /** The size of an offset, and of an entry's count and value fields: 4 bytes, or 8 in BigTIFF. */
    private final int fieldBytes;

    private final Map<Integer, Integer> entries = new HashMap<>();

    TiffDirectory(byte[] bytes) {
        this.buffer = ByteBuffer.wrap(bytes).order(bytes[0] == 'I' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
        this.fieldBytes = buffer.getShort(2) == BIG_TIFF_VERSION ? Long.BYTES : Integer.BYTES;
        int countBytes = fieldBytes == Long.BYTES ? Long.BYTES : Short.BYTES;
        int entryBytes = 4 + 2 * fieldBytes;
        long start = readUnsigned(fieldBytes, fieldBytes);
        long entryCount = readUnsigned(start, countBytes);
        Objects.checkFromIndexSize(start + countBytes, entryBytes * entryCount, bytes.length);
        for (int i = 0; i < entryCount; i++) {
            int entry = (int) start + countBytes + entryBytes * i;
            entries.putIfAbsent((int) buffer.getChar(entry), entry);
        }
    }

    ByteOrder getByteOrder() {
        return buffer.order();
    }

    boolean hasTag(int tag) {
        return entries.containsKey(tag);
    }

    /** Returns a dimension in pixels, or 0 unless the tag has a single value of a type that the format allows. */
    long readDimension(int tag) {
        Integer entry = entries.get(tag);
        int type = entry == null ? 0 : buffer.getShort(entry + 2);
        boolean validType = type == SHORT || type == LONG || (type == LONG8 && fieldBytes == Long.BYTES);
        return validType && getValueCount(tag) == 1 ? readValue(tag, 0, 0) : 0;
    }

    /** Returns the number of values of a tag, which is 0 if it is absent. */
    long getValueCount(int tag) {
        Integer entry = entries.get(tag);
        return entry == null ? 0 : readUnsigned(entry + 4L, fieldBytes);
    }

    /** Returns a value of an unsigned integer tag, or {@code defaultValue} if the tag has no value at that index. */
    long readValue(int tag, long index, long defaultValue) {
        Integer entry = entries.get(tag);
        long count = getValueCount(tag);
        if (entry == null || index >= count) {
            return defaultValue;
        }
        int size = switch (buffer.getShort(entry + 2)) {
            case BYTE -> Byte.BYTES;
            case SHORT -> Short.BYTES;
            case LONG8 -> Long.BYTES;
            default -> Integer.BYTES;
        };
        long field = entry + 4L + fieldBytes;
        long start = size * count > fieldBytes ? readUnsigned(field, fieldBytes) : field;
        return readUnsigned(start + size * index, size);
    }

    /** Returns the first value of a tag, clamped to the range of {@code int}. */
    int readInt(int tag, int defaultValue) {
        return (int) Math.min(Integer.MAX_VALUE, readValue(tag, 0, defaultValue));
    }

    /** Overwrites the orientation tag in the file's bytes with 1 (top-left), if it is present. */
    void clearOrientation() {
        Integer entry = entries.get(ORIENTATION);
        if (entry != null) {
            buffer.putShort(entry + 2, SHORT).putShort(entry + 4 + fieldBytes, (short) 1);
            if (fieldBytes == Long.BYTES) {
                buffer.putLong(entry + 4, 1);
            } else {
                buffer.putInt(entry + 4, 1);
            }
        }
    }

    /** Clamps a 64-bit value to 2<sup>32</sup>, which exceeds every valid one, so that sums cannot overflow. */
    private long readUnsigned(long offset, int size) {
        int index = (int) Objects.checkIndex(offset, buffer.limit());
        return switch (size) {
            case Byte.BYTES -> Byte.toUnsignedLong(buffer.get(index));
            case Short.BYTES -> buffer.getChar(index);
            case Integer.BYTES -> Integer.toUnsignedLong(buffer.getInt(index));
            default -> buffer.getLong(index) >>> Integer.SIZE == 0 ? buffer.getLong(index) : 1L << Integer.SIZE;
        };
    }
}
