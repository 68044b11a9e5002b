package dev.mien.heif;

import java.nio.ByteBuffer;
import java.util.List;

/**
 * A view of a decoded frame in native memory.
 *
 * @param bitDepth the number of bits per sample. Above 8, a sample occupies two bytes
 * @param planes the luma plane, followed by two chroma planes unless the frame is monochrome
 * @param color the color description of the bitstream
 */
record Frame(int bitDepth, List<Plane> planes, ColorDescription color) {
    /**
     * The samples of one component.
     *
     * @param stride the number of bytes between rows
     * @param shiftX the base-2 logarithm of the horizontal subsampling factor
     * @param shiftY the base-2 logarithm of the vertical subsampling factor
     */
    record Plane(ByteBuffer samples, int stride, int shiftX, int shiftY) {}

    /** Fills {@code row} with the samples of the pixels from ({@code x}, {@code y}), replicating subsampled ones. */
    void readRow(int planeIndex, int x, int y, int[] row) {
        Plane plane = planes.get(planeIndex);
        ByteBuffer samples = plane.samples();
        int start = (y >> plane.shiftY()) * plane.stride();
        int shift = plane.shiftX();
        for (int i = 0; i < row.length; i++) {
            int column = (x + i) >> shift;
            row[i] = bitDepth > 8 ? samples.getChar(start + 2 * column) : samples.get(start + column) & 0xff;
        }
    }
}
