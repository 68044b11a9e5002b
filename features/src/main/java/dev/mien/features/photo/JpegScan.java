package dev.mien.features.photo;

import java.util.List;

/**
 * The header of a JPEG scan (ITU-T T.81, B.2.3), and the location of its entropy-coded data.
 *
 * @param band the coefficients and bits that the scan codes
 * @param restartInterval the number of minimum coded units (MCUs) between restart markers; 0 if there are none
 * @param start the file offset of the entropy-coded data
 * @param end the file offset after that data
 * @param restartMarkerCount the number of restart markers in that data
 */
record JpegScan(
        JpegFrame frame,
        List<Component> components,
        Band band,
        int restartInterval,
        int start,
        int end,
        int restartMarkerCount) {
    /** A component, given by its index in the frame, and the tables with which this scan codes it. */
    record Component(int index, HuffmanTable dcTable, HuffmanTable acTable) {}

    /**
     * The spectral selection and successive approximation parameters.
     *
     * @param first the first coefficient in zigzag order
     * @param last the last coefficient, inclusive
     * @param refinement whether an earlier scan has coded the higher bits
     * @param lowBit the position of the lowest bit that is coded
     */
    record Band(int first, int last, boolean refinement, int lowBit) {
        static final Band SEQUENTIAL = new Band(0, JpegFrame.COEFFICIENT_COUNT - 1, false, 0);

        /** Returns a mask with the bits {@code from} to {@code to}, inclusive. It is empty if {@code from > to}. */
        static long createMask(int from, int to) {
            return from > to ? 0 : (-1L << from) & (-1L >>> (Long.SIZE - 1 - to));
        }
    }

    int getMcuColumnCount() {
        int factor = isInterleaved() ? 1 : getFrameComponent(components.get(0)).horizontalFactor();
        return (frame.width() * factor - 1) / (JpegFrame.BLOCK_SIDE * frame.getMaxHorizontalFactor()) + 1;
    }

    int getMcuCount() {
        int factor = isInterleaved() ? 1 : getFrameComponent(components.get(0)).verticalFactor();
        int rowCount = (frame.height() * factor - 1) / (JpegFrame.BLOCK_SIDE * frame.getMaxVerticalFactor()) + 1;
        return getMcuColumnCount() * rowCount;
    }

    /** Returns the number of MCUs per restart interval. A scan without restart markers is a single interval. */
    int getIntervalLength() {
        return restartInterval > 0 ? restartInterval : getMcuCount();
    }

    /** Returns the number of blocks that {@code component} has in each MCU. */
    int getBlockCount(Component component) {
        JpegFrame.Component sampling = getFrameComponent(component);
        return isInterleaved() ? sampling.horizontalFactor() * sampling.verticalFactor() : 1;
    }

    boolean isInterleaved() {
        return components.size() > 1;
    }

    private JpegFrame.Component getFrameComponent(Component component) {
        return frame.components().get(component.index());
    }
}
