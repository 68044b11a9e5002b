package dev.mien.heif;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** A box of the ISO base media file format (ISO/IEC 14496-12), and the readers of its field types. */
record IsoBox(String type, ByteBuffer payload) {
    private static final int HEADER_BYTES = 8;

    /** Returns a view of the payload with an independent position. */
    @Override
    public ByteBuffer payload() {
        return payload.duplicate();
    }

    /**
     * Reads the box at the position of {@code in}, and advances past it.
     *
     * @throws EOFException if the box extends past the limit of {@code in}
     */
    static IsoBox read(ByteBuffer in) throws IOException {
        int availableBytes = in.remaining();
        if (availableBytes < HEADER_BYTES) {
            throw new EOFException("a box header has " + availableBytes + " bytes; expected " + HEADER_BYTES);
        }
        long size = readUnsigned(in, 4);
        String type = readType(in);
        if (size == 1) {
            size = in.remaining() < Long.BYTES ? Long.MAX_VALUE : in.getLong();
        } else if (size == 0) {
            size = availableBytes;
        }
        int headerBytes = availableBytes - in.remaining();
        if (size < headerBytes) {
            throw new IOException("its " + type + " box has the size " + size + "; expected at least " + headerBytes);
        }
        if (size > availableBytes) {
            throw new EOFException("its " + type + " box has " + availableBytes + " of " + size + " bytes");
        }
        return new IsoBox(type, readSlice(in, (int) size - headerBytes));
    }

    /** Reads the remainder of a complete box's payload as child boxes. Padding after the last one is ignored. */
    static List<IsoBox> readChildren(ByteBuffer in, int maxCount) throws IOException {
        List<IsoBox> children = new ArrayList<>();
        try {
            while (in.remaining() >= HEADER_BYTES) {
                if (children.size() == maxCount) {
                    throw new IOException("a box has more than " + maxCount + " child boxes");
                }
                children.add(read(in));
            }
        } catch (EOFException e) {
            // The parent is complete, so the file is corrupt rather than truncated.
            throw new IOException(e.getMessage(), e);
        }
        return children;
    }

    /** Reads a four-character code. Unprintable characters become question marks, because messages quote the code. */
    static String readType(ByteBuffer in) {
        byte[] code = new byte[4];
        for (int i = 0; i < code.length; i++) {
            byte character = in.get();
            code[i] = character >= ' ' && character <= '~' ? character : (byte) '?';
        }
        return new String(code, StandardCharsets.US_ASCII);
    }

    /** Reads the version of a full box, and skips its flags. */
    static int readVersion(ByteBuffer in) {
        return in.getInt() >>> 24;
    }

    /** Reads a big-endian unsigned integer. A value above {@link Long#MAX_VALUE} is negative. */
    static long readUnsigned(ByteBuffer in, int byteCount) {
        long value = 0;
        for (int i = 0; i < byteCount; i++) {
            value = (value << 8) | Byte.toUnsignedInt(in.get());
        }
        return value;
    }

    /** Returns a view of the next {@code length} bytes, and advances past them. */
    static ByteBuffer readSlice(ByteBuffer in, int length) {
        ByteBuffer slice = in.slice(in.position(), length);
        in.position(in.position() + length);
        return slice;
    }
}
