package dev.mien.heif;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The items of a HEIF file (ISO/IEC 23008-12) and the references between them, as its {@code meta} box declares them. A
 * field that extends past its box causes the unchecked exception of {@link ByteBuffer}.
 */
final class HeifContainer {
    /** Bounds the heap usage of the parsed tables. A tile requires about 50 bytes in them. */
    private static final int MAX_TABLE_BYTES = 1 << 20;

    private static final int MAX_CHILD_COUNT = 1 << 16;
    private static final Set<String> TABLE_TYPES = Set.of("iinf", "iloc", "iref", "ipma");
    private static final List<String> ALPHA_URNS =
            List.of("urn:mpeg:hevc:2015:auxid:1", "urn:mpeg:mpegB:cicp:systems:auxiliary:alpha");
    private static final ByteBuffer EMPTY = ByteBuffer.allocate(0);

    /** A reference type and the item at one end of the reference. */
    private record ReferenceKey(String type, long itemId) {}

    private final ByteBuffer file;
    private final Map<Long, HeifItem> items = new LinkedHashMap<>();
    private final Map<ReferenceKey, List<Long>> referenceTargets = new HashMap<>();
    private final Map<Long, HeifItem> alphaPlanes = new HashMap<>();
    private final Map<Long, ItemLocation> locations;
    private final ByteBuffer itemDataBox;
    private final long primaryId;

    HeifContainer(byte[] bytes) throws IOException {
        file = ByteBuffer.wrap(bytes);
        ByteBuffer meta = findMetaBox(file.duplicate());
        List<IsoBox> boxes = IsoBox.readChildren(meta.position(4), MAX_CHILD_COUNT);
        checkTableBytes(boxes);
        ByteBuffer primary = getPayload(boxes, "pitm");
        primaryId = IsoBox.readUnsigned(primary, IsoBox.readVersion(primary) == 0 ? 2 : 4);
        locations = ItemLocation.parseTable(getPayload(boxes, "iloc"));
        itemDataBox = findPayload(boxes, "idat").orElse(EMPTY);
        parseItems(getPayload(boxes, "iinf"), parseProperties(getPayload(boxes, "iprp")));
        Optional<ByteBuffer> references = findPayload(boxes, "iref");
        if (references.isPresent()) {
            parseReferences(references.get());
        }
        for (HeifItem item : items.values()) {
            if (item.findProperties("auxC").stream().anyMatch(HeifContainer::isAlphaType)) {
                getReferenceTargets("auxl", item).forEach(id -> alphaPlanes.putIfAbsent(id, item));
            }
        }
    }

    HeifItem getPrimaryItem() throws IOException {
        return getItem(primaryId);
    }

    HeifItem getItem(long id) throws IOException {
        return Optional.ofNullable(items.get(id)).orElseThrow(() -> new IOException("item " + id + " is undeclared"));
    }

    /** Returns the IDs of the items to which {@code source} has a reference of a type, in order. */
    List<Long> getReferenceTargets(String type, HeifItem source) {
        return referenceTargets.getOrDefault(new ReferenceKey(type, source.id()), List.of());
    }

    /** Returns the alpha plane of an image. Depth maps and HDR gain maps are auxiliary images too, of other types. */
    Optional<HeifItem> findAlphaPlane(HeifItem image) {
        return Optional.ofNullable(alphaPlanes.get(image.id()));
    }

    ByteBuffer readData(HeifItem item) throws IOException {
        ItemLocation location = locations.get(item.id());
        if (location == null) {
            throw new IOException("item " + item.id() + " has no entry in the iloc box");
        }
        return location.readData(file, itemDataBox);
    }

    /** Returns the EXIF block that describes the primary image or the whole file, or else an empty buffer. */
    ByteBuffer readExif() throws IOException {
        for (HeifItem item : items.values()) {
            List<Long> describedIds = getReferenceTargets("cdsc", item);
            if (item.type().equals("Exif") && (describedIds.isEmpty() || describedIds.contains(primaryId))) {
                ByteBuffer data = readData(item);
                long headerOffset = data.remaining() < 4 ? Long.MAX_VALUE : IsoBox.readUnsigned(data, 4);
                if (headerOffset < data.remaining()) {
                    return data.position(data.position() + (int) headerOffset).slice();
                }
            }
        }
        return EMPTY;
    }

    /** Reads no further than the {@code meta} box, because motion photos append a video and proprietary data. */
    private static ByteBuffer findMetaBox(ByteBuffer in) throws IOException {
        boolean hasTracks = false;
        while (in.hasRemaining()) {
            IsoBox box = IsoBox.read(in);
            if (box.type().equals("meta")) {
                return box.payload();
            }
            if (box.type().equals("mini")) {
                throw new UnsupportedOperationException("HEIF with a minimized header. Convert it to JPEG");
            }
            hasTracks |= box.type().equals("moov");
        }
        if (hasTracks) {
            throw new UnsupportedOperationException("an image sequence without a still image. Convert it to JPEG");
        }
        throw new EOFException("it ends before its meta box");
    }

    private static Map<Long, List<IsoBox>> parseProperties(ByteBuffer payload) throws IOException {
        List<IsoBox> boxes = IsoBox.readChildren(payload, MAX_CHILD_COUNT);
        checkTableBytes(boxes);
        List<IsoBox> properties = IsoBox.readChildren(getPayload(boxes, "ipco"), MAX_CHILD_COUNT);
        Map<Long, List<IsoBox>> propertiesById = new HashMap<>();
        for (IsoBox box : boxes) {
            if (box.type().equals("ipma")) {
                parseAssociations(box.payload(), properties, propertiesById);
            }
        }
        return propertiesById;
    }

    private static void parseAssociations(ByteBuffer in, List<IsoBox> properties, Map<Long, List<IsoBox>> result) {
        int versionAndFlags = in.getInt();
        int idBytes = (versionAndFlags >>> 24) == 0 ? 2 : 4;
        boolean wideIndices = (versionAndFlags & 1) != 0;
        for (long remaining = IsoBox.readUnsigned(in, 4); remaining > 0; remaining--) {
            long id = IsoBox.readUnsigned(in, idBytes);
            List<IsoBox> associated = new ArrayList<>();
            for (int count = Byte.toUnsignedInt(in.get()); count > 0; count--) {
                // The high bit marks an essential property. Indices start at 1, and 0 denotes no property.
                int index = wideIndices ? in.getShort() & 0x7fff : in.get() & 0x7f;
                if (index > 0) {
                    associated.add(properties.get(index - 1));
                }
            }
            result.putIfAbsent(id, associated);
        }
    }

    private void parseItems(ByteBuffer in, Map<Long, List<IsoBox>> propertiesById) throws IOException {
        int countBytes = IsoBox.readVersion(in) == 0 ? 2 : 4;
        for (IsoBox box : IsoBox.readChildren(in.position(in.position() + countBytes), MAX_CHILD_COUNT)) {
            ByteBuffer entry = box.payload();
            int version = IsoBox.readVersion(entry);
            if (version >= 2) {
                long id = IsoBox.readUnsigned(entry, version == 2 ? 2 : 4);
                // The item's type follows its protection index.
                String type = IsoBox.readType(entry.position(entry.position() + Short.BYTES));
                items.put(id, new HeifItem(id, type, propertiesById.getOrDefault(id, List.of())));
            }
        }
    }

    private void parseReferences(ByteBuffer in) throws IOException {
        int idBytes = IsoBox.readVersion(in) == 0 ? 2 : 4;
        for (IsoBox box : IsoBox.readChildren(in, MAX_CHILD_COUNT)) {
            ByteBuffer entry = box.payload();
            ReferenceKey key = new ReferenceKey(box.type(), IsoBox.readUnsigned(entry, idBytes));
            List<Long> targets = referenceTargets.computeIfAbsent(key, unused -> new ArrayList<>());
            for (int count = Short.toUnsignedInt(entry.getShort()); count > 0; count--) {
                targets.add(IsoBox.readUnsigned(entry, idBytes));
            }
        }
    }

    /** Tests the payload of an {@code auxC} property, which is a full box that starts with a null-terminated URN. */
    private static boolean isAlphaType(ByteBuffer in) {
        ByteBuffer prefix = in.position(4).limit(Math.min(in.limit(), 64));
        return ALPHA_URNS.contains(
                StandardCharsets.ISO_8859_1.decode(prefix).toString().split("\0", -1)[0]);
    }

    private static void checkTableBytes(List<IsoBox> boxes) throws IOException {
        int byteCount = boxes.stream()
                .filter(box -> TABLE_TYPES.contains(box.type()))
                .mapToInt(box -> box.payload().remaining())
                .sum();
        if (byteCount > MAX_TABLE_BYTES) {
            throw new IOException("its item tables have " + byteCount + " bytes; expected at most " + MAX_TABLE_BYTES);
        }
    }

    private static Optional<ByteBuffer> findPayload(List<IsoBox> boxes, String type) {
        return boxes.stream().filter(box -> box.type().equals(type)).findFirst().map(IsoBox::payload);
    }

    private static ByteBuffer getPayload(List<IsoBox> boxes, String type) throws IOException {
        return findPayload(boxes, type).orElseThrow(() -> new IOException("it has no " + type + " box"));
    }
}
