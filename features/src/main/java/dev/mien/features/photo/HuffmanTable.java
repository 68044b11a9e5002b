package dev.mien.features.photo;

import java.nio.ByteBuffer;
import java.util.Arrays;
import javax.imageio.plugins.jpeg.JPEGHuffmanTable;

/** A canonical Huffman code of a JPEG file (ITU-T T.81, annex C). */
final class HuffmanTable {
    static final int MAX_CODE_LENGTH = 16;

    /** A table without codes. */
    static final HuffmanTable UNDEFINED = new HuffmanTable(new short[0], new short[0]);

    private static final int LOOKUP_BITS = 8;

    private final short[] symbols;

    /** By code length: the first left-aligned 16-bit value that starts with no code of at most that length. */
    private final int[] limits = new int[MAX_CODE_LENGTH + 1];

    /** By code length: the index of a symbol minus its code. */
    private final int[] symbolOffsets = new int[MAX_CODE_LENGTH + 1];

    private final int[] shortCodes = new int[1 << LOOKUP_BITS];

    private HuffmanTable(short[] codeCounts, short[] symbols) {
        this.symbols = symbols;
        short[] counts = Arrays.copyOf(codeCounts, MAX_CODE_LENGTH);
        for (int length = 1, code = 0, index = 0; length <= MAX_CODE_LENGTH; length++, code <<= 1) {
            symbolOffsets[length] = index - code;
            code += counts[length - 1];
            index += counts[length - 1];
            limits[length] = code << (MAX_CODE_LENGTH - length);
        }
        Arrays.setAll(shortCodes, prefix -> searchCode(prefix << (MAX_CODE_LENGTH - LOOKUP_BITS), 1, LOOKUP_BITS));
    }

    static HuffmanTable of(JPEGHuffmanTable table) {
        return new HuffmanTable(table.getLengths(), table.getValues());
    }

    /** Reads the code counts and symbols of one table from a DHT segment. */
    static HuffmanTable read(ByteBuffer segment) {
        short[] codeCounts = readUnsignedBytes(segment, MAX_CODE_LENGTH);
        int symbolCount = 0;
        for (short count : codeCounts) {
            symbolCount += count;
        }
        return new HuffmanTable(codeCounts, readUnsignedBytes(segment, symbolCount));
    }

    private static short[] readUnsignedBytes(ByteBuffer segment, int count) {
        short[] values = new short[count];
        for (int i = 0; i < count; i++) {
            values[i] = (short) Byte.toUnsignedInt(segment.get());
        }
        return values;
    }

    /** Returns {@code length << 8 | symbol} for the code that starts the 16 bits {@code bits}, or 0 if none does. */
    int findCode(int bits) {
        int code = shortCodes[bits >> (MAX_CODE_LENGTH - LOOKUP_BITS)];
        return code != 0 ? code : searchCode(bits, LOOKUP_BITS + 1, MAX_CODE_LENGTH);
    }

    private int searchCode(int bits, int minLength, int maxLength) {
        for (int length = minLength; length <= maxLength; length++) {
            if (bits < limits[length]) {
                return (length << 8) | symbols[symbolOffsets[length] + (bits >> (MAX_CODE_LENGTH - length))];
            }
        }
        return 0;
    }
}
