package dev.mien.features.texture;

import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.image.Image;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.math.L2Normalizer;
import dev.mien.core.math.Kernels;
import dev.mien.core.store.Codec;
import dev.mien.features.extract.FeatureExtractor;
import dev.mien.features.extract.Trace;

/**
 * Histograms of oriented gradients (Dalal and Triggs, 2005), as a single L2-normalized channel.
 *
 * <p>Each gradient is interpolated between the two nearest unsigned orientations and the four nearest cells. Each block
 * of 2x2 cells is normalized by L2-Hys: L2-normalized, clipped at 0.2 and normalized again. Blocks, and the cells
 * within a block, are in row-major order. Pixels to the right of or below the last complete cell are ignored.
 */
public final class Hog implements FeatureExtractor {
    /** The model file codec. */
    public static final Codec<Hog> CODEC = Codec.of(
            "hog",
            Hog.class,
            (hog, out) -> out.integer("cell", hog.cellSize).integer("directions", hog.orientationCount),
            in -> new Hog(in.integer("cell"), in.integer("directions")));

    private static final float CLIP_THRESHOLD = 0.2f;

    private final int cellSize;
    private final int orientationCount;

    private Hog(int cellSize, int orientationCount) {
        this.cellSize = Preconditions.checkInRange("cellSize", cellSize, 2, 256);
        this.orientationCount = Preconditions.checkInRange("orientationCount", orientationCount, 2, 64);
    }

    /** {@return an extractor with the paper's settings: cells of 8x8 pixels and 9 orientation bins} */
    public static Hog standard() {
        return new Hog(8, 9);
    }

    /**
     * Returns a copy of this extractor with a different cell size.
     *
     * @param cellSize the side of a cell in pixels, in [2, 256]; the default is 8
     * @return the new extractor
     * @throws IllegalArgumentException if {@code cellSize} is out of range
     */
    public Hog withCell(int cellSize) {
        return new Hog(cellSize, orientationCount);
    }

    /**
     * Returns a copy of this extractor with a different number of orientation bins.
     *
     * @param orientationCount the number of bins over 180 degrees, in [2, 64]; the default is 9
     * @return the new extractor
     * @throws IllegalArgumentException if {@code orientationCount} is out of range
     */
    public Hog withDirections(int orientationCount) {
        return new Hog(cellSize, orientationCount);
    }

    @Override
    public FeatureSpace space(int width, int height) {
        Preconditions.checkArgument(
                Math.min(width, height) >= 2 * cellSize,
                "A %dx%d face is too small for cells of %d pixels; each side must be at least %d",
                width,
                height,
                cellSize,
                2 * cellSize);
        int blockCount = (width / cellSize - 1) * (height / cellSize - 1);
        String id = "hog-" + width + "x" + height + "-cell-" + cellSize + "-directions-" + orientationCount;
        return FeatureSpace.of(id, 1, Math.multiplyExact(blockCount, 4 * orientationCount));
    }

    @Override
    public FeatureVector extract(Image face) {
        FeatureSpace space = space(face.width(), face.height());
        float[] cells = new float[countBins(face)];
        castVotes(face, (x, y, bin, weight) -> cells[bin] += weight);
        float[] values = new float[space.length()];
        int blockLength = 4 * orientationCount;
        for (int offset = 0; offset < values.length; offset += blockLength) {
            System.arraycopy(cells, findBin(offset, face), values, offset, blockLength / 2);
            System.arraycopy(
                    cells, findBin(offset + blockLength / 2, face), values, offset + blockLength / 2, blockLength / 2);
            L2Normalizer.normalizeInPlace(values, offset, blockLength);
            Kernels.get().scaleAndCap(values, offset, blockLength, 1, CLIP_THRESHOLD);
            L2Normalizer.normalizeInPlace(values, offset, blockLength);
        }
        return FeatureVector.of(space, L2Normalizer.normalizeInPlace(values));
    }

    /** Distributes each feature's attribution over the pixels that voted for its bin, by their vote weights. */
    @Override
    public void trace(Image face, float[] attributions, Trace trace) {
        float[] byBin = new float[countBins(face)];
        for (int featureIndex = 0; featureIndex < attributions.length; featureIndex++) {
            byBin[findBin(featureIndex, face)] += attributions[featureIndex];
        }
        HistogramBinning binning = consumer -> castVotes(face, consumer);
        binning.trace(byBin, orientationCount, trace);
    }

    @Override
    public String toString() {
        return "Hog[cellSize=" + cellSize + ", orientationCount=" + orientationCount + "]";
    }

    /** Counts the bins of all cells, including a one-cell padding that absorbs the votes outside the grid. */
    private int countBins(Image face) {
        return (face.width() / cellSize + 2) * (face.height() / cellSize + 2) * orientationCount;
    }

    /** Returns the index of the histogram bin from which a feature is computed. */
    private int findBin(int featureIndex, Image face) {
        int columnCount = face.width() / cellSize;
        int block = featureIndex / orientationCount / 4;
        int corner = featureIndex / orientationCount % 4;
        int row = 1 + block / (columnCount - 1) + corner / 2;
        int column = 1 + block % (columnCount - 1) + corner % 2;
        return (row * (columnCount + 2) + column) * orientationCount + featureIndex % orientationCount;
    }

    private void castVotes(Image face, HistogramBinning.VoteConsumer consumer) {
        float[] intensities = face.luminance();
        int width = face.width();
        int columnCount = width / cellSize;
        int rowCount = face.height() / cellSize;
        for (int y = 0; y < rowCount * cellSize; y++) {
            int above = Math.max(0, y - 1) * width;
            int below = Math.min(face.height() - 1, y + 1) * width;
            for (int x = 0; x < columnCount * cellSize; x++) {
                float dx = intensities[y * width + Math.min(width - 1, x + 1)]
                        - intensities[y * width + Math.max(0, x - 1)];
                float dy = intensities[below + x] - intensities[above + x];
                castPixelVotes(x, y, dx, dy, columnCount + 2, consumer);
            }
        }
    }

    /** Casts a pixel's eight votes. The first bin is centered half a bin width clockwise from the horizontal. */
    private void castPixelVotes(int x, int y, float dx, float dy, int stride, HistogramBinning.VoteConsumer consumer) {
        float column = (x + 0.5f) / cellSize + 0.5f;
        float row = (y + 0.5f) / cellSize + 0.5f;
        float magnitude = (float) Math.sqrt(dx * dx + dy * dy);
        float direction = (float) ((Math.atan2(dy, dx) / Math.PI + 2) * orientationCount - 0.5);
        float fraction = direction - (int) direction;
        int first = (int) direction % orientationCount;
        int second = (first + 1) % orientationCount;
        for (int cellRow = (int) row; cellRow <= (int) row + 1; cellRow++) {
            for (int cellColumn = (int) column; cellColumn <= (int) column + 1; cellColumn++) {
                float spatialWeight = magnitude * (1 - Math.abs(column - cellColumn)) * (1 - Math.abs(row - cellRow));
                consumer.accept(
                        x,
                        y,
                        (cellRow * stride + cellColumn) * orientationCount + first,
                        spatialWeight * (1 - fraction));
                consumer.accept(
                        x, y, (cellRow * stride + cellColumn) * orientationCount + second, spatialWeight * fraction);
            }
        }
    }
}
