package dev.mien.features.photo;

/** Reads the entropy-coded bits of one restart interval. After the end of the data, it yields zero bits. */
final class JpegBitReader {
    private final byte[] bytes;
    private final int end;
    private int position;
    private long bits;
    private int bitCount;
    private int paddingBitCount;
    private boolean invalidCode;

    JpegBitReader(byte[] bytes, int start, int end) {
        this.bytes = bytes;
        this.position = start;
        this.end = end;
    }

    /** Returns whether an invalid Huffman code was read, or more bits than the data has. */
    boolean hasFailed() {
        return invalidCode || paddingBitCount > bitCount;
    }

    /** Returns the file offset of the next byte to load, which is up to 8 data bytes ahead of the next bit. */
    int getPosition() {
        return position;
    }

    int readSymbol(HuffmanTable table) {
        int code = table.findCode(peekBits(HuffmanTable.MAX_CODE_LENGTH));
        invalidCode |= code == 0;
        bitCount -= code >> 8;
        return code & 0xff;
    }

    /** Reads up to 16 bits. */
    int readBits(int count) {
        int value = peekBits(count);
        bitCount -= count;
        return value;
    }

    void skipBits(int count) {
        int remaining = count;
        while (remaining > bitCount) {
            remaining -= bitCount;
            bitCount = 0;
            fillBuffer();
        }
        bitCount -= remaining;
    }

    private int peekBits(int count) {
        if (bitCount < count) {
            fillBuffer();
        }
        return (int) (bits >>> (bitCount - count)) & ((1 << count) - 1);
    }

    private void fillBuffer() {
        for (; bitCount <= Long.SIZE - 2 * Byte.SIZE; bitCount += Byte.SIZE) {
            bits <<= Byte.SIZE;
            // 0xff is data only if a stuffed zero follows. Otherwise it starts a marker, which ends the data.
            if (position < end && bytes[position] != -1) {
                bits |= Byte.toUnsignedLong(bytes[position++]);
            } else if (position + 1 < end && bytes[position + 1] == 0) {
                bits |= 0xff;
                position += 2;
            } else {
                paddingBitCount += Byte.SIZE;
            }
        }
    }
}
