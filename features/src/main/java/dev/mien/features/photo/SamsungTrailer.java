package dev.mien.features.photo;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Locates the trailer that Samsung cameras append to a JPEG file, in panoramas without a preceding end marker. It has
 * data blocks, a directory that starts with {@code SEFH}, the directory's length, and {@code SEFT}.
 */
final class SamsungTrailer {
    private static final int FOOTER_BYTES = 8;
    private static final int DIRECTORY_HEADER_BYTES = 12;
    private static final int ENTRY_BYTES = 12;

    private SamsungTrailer() {}

    /** Returns the offset of the trailer, or the length of the file if it has no valid trailer. */
    static int findStart(byte[] file) {
        int footer = file.length - FOOTER_BYTES;
        if (footer < 0 || !ImageFormat.matchesAt(file, footer + Integer.BYTES, "SEFT")) {
            return file.length;
        }
        ByteBuffer buffer = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        long directory = footer - Integer.toUnsignedLong(buffer.getInt(footer));
        if (directory < 0 || !ImageFormat.matchesAt(file, (int) directory, "SEFH")) {
            return file.length;
        }
        long start = directory;
        for (int entry = (int) directory + DIRECTORY_HEADER_BYTES;
                entry + ENTRY_BYTES <= footer;
                entry += ENTRY_BYTES) {
            // After its type, an entry has the distance from its block to the directory.
            start = Math.min(start, directory - Integer.toUnsignedLong(buffer.getInt(entry + Integer.BYTES)));
        }
        return start > 0 ? (int) start : file.length;
    }
}
