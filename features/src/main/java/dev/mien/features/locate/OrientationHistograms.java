package dev.mien.features.locate;

import dev.mien.core.image.Image;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Gradient orientation histograms of an image, in overlapping cells with a stride of four pixels. As in SIFT, each
 * gradient is interpolated between the two nearest of eight orientations and the four nearest cells.
 *
 * @param values {@link #BIN_COUNT} values per cell in row-major order, partially contrast-normalized and square-rooted
 */
@SuppressWarnings("ArrayRecordComponent") // The array does not escape the package.
record OrientationHistograms(int columnCount, int rowCount, float[] values) {
    static final int BIN_COUNT = 8;
    static final int CELL_STRIDE = 4;

    /** Added to a cell's total magnitude before normalization, so that weaker gradients are not amplified. */
    private static final float NOISE_FLOOR = 2;

    /** The sum of a cell's pixel weights. */
    private static final float CELL_WEIGHT = 1024;

    private static final float DIAGONAL = (float) Math.sqrt(2);

    /**
     * The bilinear weights of each pixel of a 4x4 block for the four cells that overlap the block, packed in 16 bits
     * each so that one multiplication and one addition update all four (SWAR). From the least significant bits: the top
     * left, top right, bottom left and bottom right cell.
     */
    private static final long[] PACKED_WEIGHTS = IntStream.range(0, CELL_STRIDE * CELL_STRIDE)
            .mapToLong(pixelIndex -> {
                long rightWeight = 2L * (pixelIndex % CELL_STRIDE) + 1;
                long bottomWeight = 2L * (pixelIndex / CELL_STRIDE) + 1;
                long rowWeights = (8 - rightWeight) | rightWeight << 16;
                return (rowWeights * (8 - bottomWeight)) | ((rowWeights * bottomWeight) << 32);
            })
            .toArray();

    /** Returns the pixel extent of {@code cellCount} adjacent cells, including overlap and the gradient border. */
    static int countPixels(int cellCount) {
        return CELL_STRIDE * (cellCount + 1) + 2;
    }

    static OrientationHistograms of(Image gray) {
        int columnCount = (gray.width() - 2) / CELL_STRIDE - 1;
        int rowCount = (gray.height() - 2) / CELL_STRIDE - 1;
        byte[] pixels = gray.pixels();
        float[] values = new float[columnCount * rowCount * BIN_COUNT];
        long[] upper = new long[(columnCount + 1) * BIN_COUNT];
        long[] lower = new long[upper.length];
        sumBlocks(pixels, gray.width(), 0, lower);
        for (int row = 0; row < rowCount; row++) {
            System.arraycopy(lower, 0, upper, 0, lower.length);
            sumBlocks(pixels, gray.width(), row + 1, lower);
            for (int column = 0; column < columnCount; column++) {
                computeCellHistogram(
                        upper, lower, column * BIN_COUNT, values, (row * columnCount + column) * BIN_COUNT);
            }
        }
        return new OrientationHistograms(columnCount, rowCount, values);
    }

    private static void sumBlocks(byte[] pixels, int width, int blockRow, long[] blocks) {
        Arrays.fill(blocks, 0);
        for (int y = 0; y < CELL_STRIDE; y++) {
            int index = (blockRow * CELL_STRIDE + y + 1) * width + 1;
            for (int block = 0; block < blocks.length; block += BIN_COUNT, index += CELL_STRIDE) {
                for (int x = 0; x < CELL_STRIDE; x++) {
                    addGradient(pixels, index + x, width, PACKED_WEIGHTS[y * CELL_STRIDE + x], blocks, block);
                }
            }
        }
    }

    /** Decomposes a gradient, without branches, into an axial (bins 0 to 3) and a diagonal (4 to 7) component. */
    private static void addGradient(byte[] pixels, int index, int width, long packedWeights, long[] blocks, int block) {
        int dx = (pixels[index + 1] & 0xff) - (pixels[index - 1] & 0xff);
        int dy = (pixels[index + width] & 0xff) - (pixels[index - width] & 0xff);
        int excess = Math.abs(dx) - Math.abs(dy);
        int verticalMask = excess >> 31;
        int axis = (verticalMask & 2) | (((dy & verticalMask) | (dx & ~verticalMask)) >>> 31);
        int diagonal = 4 | ((dy >>> 31) << 1) | (dx >>> 31);
        blocks[block + axis] += packedWeights * Math.abs(excess);
        blocks[block + diagonal] += packedWeights * (Math.abs(dy) + (excess & verticalMask));
    }

    private static void computeCellHistogram(long[] upper, long[] lower, int block, float[] values, int index) {
        float total = NOISE_FLOOR;
        for (int bin = 0; bin < BIN_COUNT; bin++) {
            int left = block + bin;
            int sum = (int) (upper[left] >>> 48)
                    + (char) (upper[left + BIN_COUNT] >>> 32)
                    + (char) (lower[left] >>> 16)
                    + (char) lower[left + BIN_COUNT];
            float magnitude = sum * ((bin < 4 ? 1 : DIAGONAL) / CELL_WEIGHT);
            values[index + bin] = magnitude;
            total += magnitude;
        }
        float contrastScale = 1 / (float) Math.sqrt(total);
        for (int bin = 0; bin < BIN_COUNT; bin++) {
            values[index + bin] = (float) Math.sqrt(values[index + bin] * contrastScale);
        }
    }

    /** Returns a regularized L2 normalization factor, which keeps the descriptor of a constant patch near zero. */
    static float computeNormalizationFactor(float squaredNorm) {
        return 1 / (float) Math.sqrt(squaredNorm + 1);
    }
}
