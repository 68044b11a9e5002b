package dev.mien.testing;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Builds a big-endian TIFF structure, for use as an image or an EXIF block. The caller computes offsets. */
public final class TiffBuilder {
    public static final int ASCII = 2;
    public static final int SHORT = 3;
    public static final int LONG = 4;
    public static final int RATIONAL = 5;
    /** The file offset of the data passed to {@link #withData}. */
    public static final int DATA_OFFSET = 8;

    private final List<int[]> entries = new ArrayList<>();
    private final ByteArrayOutputStream body = new ByteArrayOutputStream();

    private TiffBuilder() {}

    public static TiffBuilder withData(byte[] data) {
        TiffBuilder tiff = new TiffBuilder();
        tiff.body.writeBytes(data);
        return tiff;
    }

    /** Starts an EXIF block with a date in 1987 and the GPS position 33.5 degrees south, 70.25 degrees west. */
    public static TiffBuilder withDateAndGps() {
        ByteBuffer data = ByteBuffer.allocate(68).put("1987:06:05 04:03:02\0".getBytes(StandardCharsets.US_ASCII));
        data.asIntBuffer().put(new int[] {33, 1, 30, 1, 0, 1, 70, 1, 15, 1, 0, 1});
        TiffBuilder tiff = withData(data.array());
        int exifOffset = tiff.addEntry(0x9003, ASCII, 20, DATA_OFFSET).writeDirectory();
        int gpsOffset = tiff.addEntry(1, ASCII, 2, 'S' << 24)
                .addEntry(2, RATIONAL, 3, DATA_OFFSET + 20)
                .addEntry(3, ASCII, 2, 'W' << 24)
                .addEntry(4, RATIONAL, 3, DATA_OFFSET + 44)
                .writeDirectory();
        return tiff.addEntry(0x8769, LONG, 1, exifOffset).addEntry(0x8825, LONG, 1, gpsOffset);
    }

    /** Adds an entry; {@code value} is its 4-byte value or offset field. */
    public TiffBuilder addEntry(int tag, int type, int count, int value) {
        entries.add(new int[] {tag, type, count, value});
        return this;
    }

    /** Adds an entry with one {@code SHORT} value. */
    public TiffBuilder addShort(int tag, int value) {
        return addEntry(tag, SHORT, 1, value << 16);
    }

    /** Writes the pending entries as an image file directory (IFD), sorted by tag, and returns its offset. */
    public int writeDirectory() {
        ByteBuffer out = ByteBuffer.allocate(6 + 12 * entries.size()).putShort((short) entries.size());
        entries.sort(Comparator.comparingInt(entry -> entry[0]));
        entries.forEach(entry -> out.putShort((short) entry[0])
                .putShort((short) entry[1])
                .putInt(entry[2])
                .putInt(entry[3]));
        entries.clear();
        int offset = DATA_OFFSET + body.size();
        body.writeBytes(out.array());
        return offset;
    }

    /** Writes the pending entries as the first IFD and returns the complete structure. */
    public byte[] toBytes() {
        int firstDirectoryOffset = writeDirectory();
        return ByteBuffer.allocate(DATA_OFFSET + body.size())
                .putInt(0x4d4d002a)
                .putInt(firstDirectoryOffset)
                .put(body.toByteArray())
                .array();
    }

    /** Returns a copy of a JPEG file with an EXIF segment inserted. */
    public static byte[] embedInJpeg(byte[] exif, byte[] jpeg) {
        ByteBuffer segment =
                ByteBuffer.allocate(10 + exif.length).putShort((short) 0xffe1).putShort((short) (8 + exif.length));
        return insertBytes(
                jpeg,
                2,
                segment.put("Exif\0\0".getBytes(StandardCharsets.US_ASCII)).put(exif));
    }

    /** Returns a copy of a PNG file with an EXIF chunk inserted. */
    public static byte[] embedInPng(byte[] exif, byte[] png) {
        ByteBuffer chunk = ByteBuffer.allocate(12 + exif.length).putInt(exif.length);
        return ByteMutator.recomputePngChecksums(insertBytes(
                png, 33, chunk.put("eXIf".getBytes(StandardCharsets.US_ASCII)).put(exif)));
    }

    private static byte[] insertBytes(byte[] file, int offset, ByteBuffer segment) {
        return ByteMutator.replaceRange(file, offset, 0, segment.array());
    }
}
