package dev.mien.heif;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * An entry of the {@code iloc} box.
 *
 * @param constructionMethod 0 if the offsets refer to the file, or 1 if they refer to the {@code idat} box
 * @param external whether the data is in another file
 * @param extentTable the unparsed extents
 */
record ItemLocation(
        int constructionMethod,
        boolean external,
        long baseOffset,
        int extentCount,
        ByteBuffer extentTable,
        FieldSizes fieldSizes) {
    /** The byte counts of the fields of an extent. */
    record FieldSizes(int indexBytes, int offsetBytes, int lengthBytes) {}

    /** Parses the payload of an {@code iloc} box, and returns the locations by item ID. */
    static Map<Long, ItemLocation> parseTable(ByteBuffer in) {
        int version = IsoBox.readVersion(in);
        int nibbles = Short.toUnsignedInt(in.getShort());
        FieldSizes sizes = new FieldSizes(version == 0 ? 0 : nibbles & 15, nibbles >> 12, (nibbles >> 8) & 15);
        int extentBytes = sizes.indexBytes() + sizes.offsetBytes() + sizes.lengthBytes();
        int idBytes = version < 2 ? 2 : 4;
        Map<Long, ItemLocation> locations = new HashMap<>();
        for (long remaining = IsoBox.readUnsigned(in, idBytes); remaining > 0; remaining--) {
            long id = IsoBox.readUnsigned(in, idBytes);
            int method = version == 0 ? 0 : in.getShort() & 15;
            boolean external = in.getShort() != 0;
            long baseOffset = IsoBox.readUnsigned(in, (nibbles >> 4) & 15);
            int extentCount = Short.toUnsignedInt(in.getShort());
            ByteBuffer extentTable = IsoBox.readSlice(in, extentCount * extentBytes);
            locations.put(id, new ItemLocation(method, external, baseOffset, extentCount, extentTable, sizes));
        }
        return locations;
    }

    /** Returns the item's data, which is a view of {@code file} or {@code itemDataBox} if it has a single extent. */
    ByteBuffer readData(ByteBuffer file, ByteBuffer itemDataBox) throws IOException {
        if (external || constructionMethod > 1) {
            throw new UnsupportedOperationException("its data is stored in another file or item. Convert it to JPEG");
        }
        ByteBuffer source = constructionMethod == 0 ? file : itemDataBox;
        ByteBuffer in = extentTable.duplicate();
        List<ByteBuffer> extents = new ArrayList<>();
        long totalLength = 0;
        for (int i = 0; i < extentCount; i++) {
            ByteBuffer extent = readExtent(in, source);
            totalLength += extent.remaining();
            if (totalLength > source.limit()) {
                throw new IOException("an item has over " + source.limit() + " bytes, so its extents overlap");
            }
            extents.add(extent);
        }
        if (extents.size() == 1) {
            return extents.get(0);
        }
        ByteBuffer data = ByteBuffer.allocate((int) totalLength);
        extents.forEach(data::put);
        return data.flip();
    }

    /** Reads an entry of the extent table. A length of 0 denotes the remainder of {@code source}. */
    private ByteBuffer readExtent(ByteBuffer in, ByteBuffer source) throws IOException {
        in.position(in.position() + fieldSizes.indexBytes());
        long offset = baseOffset + IsoBox.readUnsigned(in, fieldSizes.offsetBytes());
        long length = IsoBox.readUnsigned(in, fieldSizes.lengthBytes());
        if (offset < 0 || length < 0 || offset >= source.limit() || length > source.limit() - offset) {
            String detail = "an item has " + length + " bytes at offset " + offset + ", but the ";
            throw constructionMethod == 0
                    ? new EOFException(detail + "file has " + source.limit() + " bytes")
                    : new IOException(detail + "idat box has " + source.limit() + " bytes");
        }
        return source.slice((int) offset, (int) (length == 0 ? source.limit() - offset : length));
    }
}
