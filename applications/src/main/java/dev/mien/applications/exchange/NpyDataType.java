package dev.mien.applications.exchange;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A NumPy dtype.
 *
 * @param kind the type code: f for floating point, i and u for integers, b for booleans, U and S for strings
 * @param itemSize the size of one element, in bytes
 */
record NpyDataType(char kind, int itemSize, ByteOrder order) {
    private static final Pattern DESCRIPTOR_PATTERN =
            Pattern.compile("([<>|=]?)(f[248]|[iu][1248]|b1|[US][1-9]\\d{0,5})");

    /** Parses a header descriptor such as {@code <f4}; empty if the type is unsupported. */
    static Optional<NpyDataType> parse(String descriptor) {
        Matcher matcher = DESCRIPTOR_PATTERN.matcher(descriptor);
        if (!matcher.matches()) {
            return Optional.empty();
        }
        char kind = matcher.group(2).charAt(0);
        int count = Integer.parseInt(matcher.group(2).substring(1));
        ByteOrder order = switch (matcher.group(1)) {
            case "<" -> ByteOrder.LITTLE_ENDIAN;
            case ">" -> ByteOrder.BIG_ENDIAN;
            default -> ByteOrder.nativeOrder();
        };
        return Optional.of(new NpyDataType(kind, kind == 'U' ? Integer.BYTES * count : count, order));
    }

    boolean isText() {
        return kind == 'U' || kind == 'S';
    }

    /** Reads the number at byte {@code offset}. The buffer must have this type's byte order. */
    double readDouble(ByteBuffer data, int offset) {
        if (kind == 'f') {
            return switch (itemSize) {
                case Double.BYTES -> data.getDouble(offset);
                case Float.BYTES -> data.getFloat(offset);
                default -> decodeFloat16(data.getShort(offset));
            };
        }
        long value = readLong(data, offset);
        return kind == 'u' && value < 0 ? 2.0 * (double) (value >>> 1) : (double) value;
    }

    /** Reads an integer or a boolean. An unsigned 64-bit value above {@link Long#MAX_VALUE} wraps to a negative one. */
    long readLong(ByteBuffer data, int offset) {
        long signed = switch (itemSize) {
            case Long.BYTES -> data.getLong(offset);
            case Integer.BYTES -> data.getInt(offset);
            case Short.BYTES -> data.getShort(offset);
            default -> data.get(offset);
        };
        return switch (kind) {
            case 'b' -> signed == 0 ? 0 : 1;
            case 'u' -> signed & (-1L >>> (Long.SIZE - Byte.SIZE * itemSize));
            default -> signed;
        };
    }

    /** Decodes IEEE 754 binary16: 1 sign bit, 5 exponent bits and 10 fraction bits. */
    private static double decodeFloat16(short bits) {
        int exponent = (bits >> 10) & 0x1f;
        int fraction = bits & 0x3ff;
        double magnitude = switch (exponent) {
            case 0 -> Math.scalb((double) fraction, -24);
            case 0x1f -> fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
            default -> Math.scalb((double) (0x400 + fraction), exponent - 25);
        };
        return bits < 0 ? -magnitude : magnitude;
    }
}
