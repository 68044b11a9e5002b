package dev.mien.features.photo;

import static javax.imageio.plugins.jpeg.JPEGHuffmanTable.StdACChrominance;
import static javax.imageio.plugins.jpeg.JPEGHuffmanTable.StdACLuminance;
import static javax.imageio.plugins.jpeg.JPEGHuffmanTable.StdDCChrominance;
import static javax.imageio.plugins.jpeg.JPEGHuffmanTable.StdDCLuminance;

import dev.mien.features.photo.JpegScan.Band;
import dev.mien.features.photo.PhotoException.Reason;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Parses the segments of a JPEG file. Each is skipped by its length, so that an embedded thumbnail is ignored. */
final class JpegParser {
    private static final int FIRST_MARKER = 0xc0;
    private static final int HUFFMAN_TABLES = 0xc4;
    private static final int FIRST_RESTART = 0xd0;
    private static final int START_OF_IMAGE = 0xd8;
    private static final int END_OF_IMAGE = 0xd9;
    private static final int START_OF_SCAN = 0xda;
    private static final int RESTART_INTERVAL = 0xdd;
    private static final int APP1 = 0xe1;
    private static final int HIERARCHICAL_FLAG = 0x04;
    private static final int AC_TABLE_CLASS = 0x10;
    private static final int MAX_COMPONENT_COUNT = 4;
    private static final int MAX_SAMPLING_FACTOR = 4;

    /** Each scan is a pass over the whole image. Encoders write about 10, and TurboJPEG has the same limit. */
    private static final int MAX_SCAN_COUNT = 500;

    /** The tables of T.81, annex K, by class and id. Motion JPEG frames use them without defining them. */
    private static final Map<Integer, HuffmanTable> DEFAULT_TABLES = Map.of(
            0x00, HuffmanTable.of(StdDCLuminance),
            0x01, HuffmanTable.of(StdDCChrominance),
            0x10, HuffmanTable.of(StdACLuminance),
            0x11, HuffmanTable.of(StdACChrominance));

    private final byte[] bytes;
    private final int limit;
    private final String name;
    private final DecodingLimits limits;
    private final Map<Integer, HuffmanTable> tables = new HashMap<>(DEFAULT_TABLES);
    private final List<JpegScan> scans = new ArrayList<>();

    /** By component: masks of the coefficients that have been coded at any precision, and at full precision. */
    private final long[] codedMasks = new long[MAX_COMPONENT_COUNT];

    private final long[] finishedMasks = new long[MAX_COMPONENT_COUNT];
    private @Nullable JpegFrame frame;
    private int restartInterval;
    private Exif exif = Exif.NONE;

    private JpegParser(byte[] bytes, String name, DecodingLimits limits) {
        this.bytes = bytes;
        this.limit = SamsungTrailer.findStart(bytes);
        this.name = name;
        this.limits = limits;
    }

    static ImageHeader parse(byte[] bytes, String name, DecodingLimits limits) throws PhotoException {
        JpegParser parser = new JpegParser(bytes, name, limits);
        try {
            return parser.createHeader(parser.parseSegments());
        } catch (BufferUnderflowException e) {
            throw new PhotoException(Reason.DAMAGED, name, "a JPEG segment is shorter than its contents", e);
        }
    }

    /** Returns the offset of the first marker in [{@code from}, {@code to}), or {@code to} if there is none. */
    static int findMarker(byte[] bytes, int from, int to) {
        for (int offset = from; offset < to - 1; offset++) {
            if (bytes[offset] == -1 && bytes[offset + 1] != -1 && (bytes[offset + 1] & 0xff) >= FIRST_MARKER) {
                return offset;
            }
        }
        return to;
    }

    /** Returns the offset of the marker that follows the image, or {@link #limit} if the data ends before one. */
    private int parseSegments() throws PhotoException {
        int offset = findMarker(bytes, 2, limit);
        while (offset < limit && !isAfterImage(readMarker(offset))) {
            int next = offset + 2;
            if (!isRestart(readMarker(offset))) {
                int length = offset + 4 > limit ? limit : ByteBuffer.wrap(bytes).getChar(offset + 2);
                if (length > limit - next) {
                    return limit;
                }
                next = parseSegment(readMarker(offset), ByteBuffer.wrap(bytes, offset + 4, Math.max(0, length - 2)));
            }
            offset = findMarker(bytes, next, limit);
        }
        return offset;
    }

    /** If the end marker is absent, the bytes after the final scan belong to a trailer, and are not parsed. */
    private boolean isAfterImage(int marker) {
        return marker == END_OF_IMAGE || marker == START_OF_IMAGE || (marker != START_OF_SCAN && isFullyCoded());
    }

    /** Returns the offset after the segment, including the entropy-coded data of a scan. */
    private int parseSegment(int marker, ByteBuffer segment) throws PhotoException {
        if (marker == START_OF_SCAN) {
            return parseScan(segment);
        } else if (isStartOfFrame(marker) && frame == null) {
            frame = parseFrame(marker, segment);
        } else if (marker == RESTART_INTERVAL) {
            restartInterval = segment.getChar();
        } else if (marker == HUFFMAN_TABLES) {
            while (segment.remaining() > HuffmanTable.MAX_CODE_LENGTH) {
                tables.put(readByte(segment), HuffmanTable.read(segment));
            }
        } else if (marker == APP1 && exif.equals(Exif.NONE) && Exif.startsAt(bytes, segment.position())) {
            exif = Exif.parse(Arrays.copyOfRange(bytes, segment.position(), segment.limit()));
        }
        return segment.limit();
    }

    private JpegFrame parseFrame(int marker, ByteBuffer segment) throws PhotoException {
        int precision = readByte(segment);
        int height = segment.getChar();
        int width = segment.getChar();
        limits.checkDimensions(ImageFormat.JPEG, width, height, name);
        if (precision > Byte.SIZE || (marker & HIERARCHICAL_FLAG) != 0) {
            String variant = precision > Byte.SIZE ? precision + "-bit" : "hierarchical";
            throw new PhotoException(Reason.UNSUPPORTED, name, variant + " JPEG. Convert it to baseline JPEG");
        }
        int componentCount = readByte(segment);
        checkField(componentCount >= 1 && componentCount <= MAX_COMPONENT_COUNT, "component count");
        List<JpegFrame.Component> components = new ArrayList<>();
        for (int i = 0; i < componentCount; i++) {
            int id = readByte(segment);
            int factors = segment.getChar() >> Byte.SIZE;
            checkField(isSamplingFactor(factors >> 4) && isSamplingFactor(factors & 0xf), "sampling factor");
            components.add(new JpegFrame.Component(id, factors >> 4, factors & 0xf));
        }
        return new JpegFrame(marker, width, height, components);
    }

    private int parseScan(ByteBuffer segment) throws PhotoException {
        JpegFrame scanFrame = frame;
        if (scanFrame == null) {
            throw new PhotoException(Reason.DAMAGED, name, "its JPEG header has no valid dimensions");
        }
        if (scans.size() == MAX_SCAN_COUNT) {
            throw new PhotoException(Reason.DAMAGED, name, "its JPEG data has over " + MAX_SCAN_COUNT + " scans");
        }
        List<JpegScan.Component> components = parseScanComponents(scanFrame, segment);
        Band band = scanFrame.isProgressive() ? parseBand(segment, components.size()) : Band.SEQUENTIAL;
        for (JpegScan.Component component : components) {
            long mask = Band.createMask(band.first(), band.last());
            codedMasks[component.index()] |= band.refinement() ? 0 : mask;
            finishedMasks[component.index()] |= band.lowBit() == 0 ? mask : 0;
        }
        int restartMarkerCount = 0;
        int end = findMarker(bytes, segment.limit(), limit);
        for (; end < limit && isRestart(readMarker(end)); restartMarkerCount++) {
            end = findMarker(bytes, end + 2, limit);
        }
        scans.add(new JpegScan(scanFrame, components, band, restartInterval, segment.limit(), end, restartMarkerCount));
        return end;
    }

    private List<JpegScan.Component> parseScanComponents(JpegFrame scanFrame, ByteBuffer segment)
            throws PhotoException {
        List<JpegScan.Component> components = new ArrayList<>();
        for (int remaining = readByte(segment); remaining > 0; remaining--) {
            int id = readByte(segment);
            int tableIds = readByte(segment);
            // Some encoders give all components the same id. As in libjpeg, they are then taken in order.
            int index = IntStream.range(0, scanFrame.components().size())
                    .filter(i -> scanFrame.components().get(i).id() == id)
                    .filter(i -> components.stream().noneMatch(component -> component.index() == i))
                    .findFirst()
                    .orElse(-1);
            checkField(index >= 0, "component id");
            components.add(new JpegScan.Component(
                    index,
                    tables.getOrDefault(tableIds >> 4, HuffmanTable.UNDEFINED),
                    tables.getOrDefault(AC_TABLE_CLASS | (tableIds & 0xf), HuffmanTable.UNDEFINED)));
        }
        checkField(!components.isEmpty(), "component count");
        return components;
    }

    private Band parseBand(ByteBuffer segment, int componentCount) throws PhotoException {
        int first = readByte(segment);
        int last = readByte(segment);
        int bitPositions = readByte(segment);
        boolean validAcBand = componentCount == 1 && first <= last && last < JpegFrame.COEFFICIENT_COUNT;
        checkField(first == 0 ? last == 0 : validAcBand, "spectral selection");
        return new Band(first, last, bitPositions >> 4 != 0, bitPositions & 0xf);
    }

    private ImageHeader createHeader(int stopOffset) throws PhotoException {
        boolean hasEndMarker = stopOffset < limit && readMarker(stopOffset) == END_OF_IMAGE;
        // Corrupt data can resemble a segment that extends beyond the file's end marker.
        boolean endsWithMarker = limit > 2 && bytes[limit - 2] == -1 && readMarker(limit - 2) == END_OF_IMAGE;
        Reason failureReason = stopOffset < limit || endsWithMarker ? Reason.DAMAGED : Reason.TRUNCATED;
        if (!hasRequiredScans() || !(hasEndMarker || isVerifiableWithoutEndMarker())) {
            String detail = "its JPEG data ends after " + stopOffset + " bytes, before the image is complete";
            throw new PhotoException(failureReason, name, detail + ". Copy the file again");
        }
        byte[] terminated = bytes;
        if (!hasEndMarker) {
            int end = scans.get(scans.size() - 1).end();
            terminated = Arrays.copyOf(bytes, end + 2);
            ByteBuffer.wrap(terminated).putChar(end, (char) (0xff00 | END_OF_IMAGE));
        }
        JpegFrame scanFrame = scans.get(0).frame();
        boolean streamable = scanFrame.isHuffmanDct() && !scanFrame.isProgressive() && scans.size() == 1;
        MatDecoder decoder = new JpegDecoder(terminated, scans, hasEndMarker, name, failureReason);
        return new ImageHeader(
                ImageFormat.JPEG, scanFrame.width(), scanFrame.height(), streamable, false, decoder, exif);
    }

    /** An encoder may omit refinement scans and chroma detail, but not luminance detail or a whole component. */
    private boolean hasRequiredScans() {
        return codedMasks[0] == -1
                && Arrays.stream(codedMasks, 0, getComponentCount()).allMatch(mask -> (mask & 1) != 0);
    }

    /** Arithmetic-coded data may end early by design, so only its end marker shows that it is complete. */
    private boolean isVerifiableWithoutEndMarker() {
        return isFullyCoded() && scans.get(0).frame().isHuffmanDct();
    }

    private boolean isFullyCoded() {
        return !scans.isEmpty()
                && Arrays.stream(finishedMasks, 0, getComponentCount()).allMatch(mask -> mask == -1);
    }

    private int getComponentCount() {
        return frame == null ? 0 : frame.components().size();
    }

    private void checkField(boolean valid, String field) throws PhotoException {
        if (!valid) {
            throw new PhotoException(Reason.DAMAGED, name, "its JPEG header has an invalid " + field);
        }
    }

    private int readMarker(int offset) {
        return Byte.toUnsignedInt(bytes[offset + 1]);
    }

    private static int readByte(ByteBuffer segment) {
        return Byte.toUnsignedInt(segment.get());
    }

    private static boolean isSamplingFactor(int value) {
        return value >= 1 && value <= MAX_SAMPLING_FACTOR;
    }

    private static boolean isRestart(int marker) {
        return marker >= FIRST_RESTART && marker < START_OF_IMAGE;
    }

    private static boolean isStartOfFrame(int marker) {
        return marker >> 4 == 0xc && marker != HUFFMAN_TABLES && marker != 0xc8 && marker != 0xcc;
    }
}
