package dev.mien.features.photo;

import java.util.List;

/**
 * The frame header of a JPEG file (ITU-T T.81, B.2.2).
 *
 * @param marker the second byte of the SOF marker, which identifies the coding process
 */
record JpegFrame(int marker, int width, int height, List<Component> components) {
    static final int BLOCK_SIDE = 8;
    static final int COEFFICIENT_COUNT = 64;

    private static final int PROGRESSIVE_HUFFMAN = 0xc2;

    /** A color component and its sampling factors. */
    record Component(int id, int horizontalFactor, int verticalFactor) {}

    /** Returns whether the frame is DCT-based and Huffman-coded, and thus neither arithmetic-coded nor lossless. */
    boolean isHuffmanDct() {
        return marker <= PROGRESSIVE_HUFFMAN;
    }

    boolean isProgressive() {
        return (marker & 3) == 2;
    }

    int getMaxHorizontalFactor() {
        return components.stream().mapToInt(Component::horizontalFactor).max().orElse(1);
    }

    int getMaxVerticalFactor() {
        return components.stream().mapToInt(Component::verticalFactor).max().orElse(1);
    }
}
