package dev.mien.heif;

import java.awt.Dimension;
import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * A single HEVC or AV1 frame.
 *
 * @param width the width that the container declares
 * @param configuration the payload of the codec's configuration property
 */
record CodedImage(Codec codec, int width, int height, ByteBuffer configuration, ByteBuffer data) {
    /** The maximum width or height of an AV1 frame. That of HEVC is smaller. */
    static final int MAX_SIDE = 1 << 16;

    /** The padding by which a frame's width or height may exceed the declared one, including FFmpeg's alignment. */
    private static final int MAX_PADDING = 128;

    /** The supported codecs. */
    enum Codec {
        HEVC,
        AV1
    }

    static CodedImage read(HeifContainer container, HeifItem item) throws IOException {
        Codec codec = switch (item.type()) {
            case "hvc1" -> Codec.HEVC;
            case "av01" -> Codec.AV1;
            default ->
                throw new UnsupportedOperationException(
                        "a HEIF image of type " + item.type() + "; expected hvc1 or av01. Convert it to JPEG");
        };
        Dimension size = ImageGeometry.of(item).size();
        ByteBuffer configuration = item.getProperty(codec == Codec.HEVC ? "hvcC" : "av1C");
        return new CodedImage(codec, size.width, size.height, configuration, container.readData(item));
    }

    /** Returns the maximum number of pixels that a decoder may allocate for the frame. */
    long getMaxPixelCount() {
        return ((long) width + MAX_PADDING) * ((long) height + MAX_PADDING);
    }
}
