package dev.mien.features.texture;

import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.image.Image;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.math.L2Normalizer;
import dev.mien.core.store.Codec;
import dev.mien.features.extract.FeatureExtractor;
import dev.mien.features.extract.Trace;
import java.nio.FloatBuffer;
import java.util.Arrays;

/**
 * Spatial histograms of uniform local binary patterns (Ahonen, Hadid and Pietikäinen, 2006), one channel per radius.
 *
 * <p>A pixel's pattern has one bit for each of eight points on a circle around it, set if the point's intensity is at
 * least the pixel's. The 58 uniform patterns (at most two bit transitions) have one bin each, and all others map to one
 * more bin. Unlike in the paper, the histograms are square-rooted, so that the dot product is the Hellinger kernel, and
 * each channel is L2-normalized.
 */
public final class Lbp implements FeatureExtractor {
    /** The model file codec. */
    public static final Codec<Lbp> CODEC = Codec.of(
            "lbp",
            Lbp.class,
            (lbp, out) -> out.integer("columns", lbp.columnCount)
                    .integer("rows", lbp.rowCount)
                    .ints("radii", lbp.radii),
            in -> new Lbp(in.integer("columns"), in.integer("rows"), in.ints("radii")));

    private static final int NEIGHBOR_COUNT = 8;
    private static final int BIN_COUNT = 59;

    /** Makes an interpolated neighbor in a constant region compare as equal despite rounding error. */
    private static final float ROUNDING_TOLERANCE = 1e-3f;

    private static final int[] BIN_OF_PATTERN = createBinTable();

    private final int columnCount;
    private final int rowCount;
    private final int[] radii;

    private Lbp(int columnCount, int rowCount, int[] radii) {
        this.columnCount = Preconditions.checkInRange("columns", columnCount, 1, 64);
        this.rowCount = Preconditions.checkInRange("rows", rowCount, 1, 64);
        Preconditions.checkInRange("radii.length", radii.length, 1, 16);
        this.radii = Arrays.stream(radii)
                .map(radius -> Preconditions.checkInRange("radius", radius, 1, 64))
                .toArray();
    }

    /** {@return an extractor with radii of 1, 2 and 3 pixels, and a grid of 8 columns and 10 rows} */
    public static Lbp standard() {
        return new Lbp(8, 10, new int[] {1, 2, 3});
    }

    /**
     * Returns a copy of this extractor with a different grid. Cells of about 15 pixels work well.
     *
     * @param columns the number of cell columns, in [1, 64]; the default is 8
     * @param rows the number of cell rows, in [1, 64]; the default is 10
     * @return the new extractor
     * @throws IllegalArgumentException if {@code columns} or {@code rows} is out of range
     */
    public Lbp withGrid(int columns, int rows) {
        return new Lbp(columns, rows, radii);
    }

    /**
     * Returns a copy of this extractor with different radii. Each channel ignores the pixels that are closer to the
     * border than its radius.
     *
     * @param newRadii 1 to 16 radii in pixels, each in [1, 64]; the default is 1, 2 and 3
     * @return the new extractor
     * @throws IllegalArgumentException if a radius or the number of radii is out of range
     */
    public Lbp withRadii(int... newRadii) {
        return new Lbp(columnCount, rowCount, newRadii);
    }

    /** Maps patterns to bins, with uniform patterns in ascending order. Bit 0 is the right-hand neighbor. */
    private static int[] createBinTable() {
        int[] bins = new int[1 << NEIGHBOR_COUNT];
        int next = 0;
        for (int pattern = 0; pattern < bins.length; pattern++) {
            int rotated = (pattern >> 1) | ((pattern & 1) << (NEIGHBOR_COUNT - 1));
            bins[pattern] = Integer.bitCount(pattern ^ rotated) <= 2 ? next++ : BIN_COUNT - 1;
        }
        return bins;
    }

    @Override
    public FeatureSpace space(int width, int height) {
        int border = 2 * Arrays.stream(radii).max().orElseThrow();
        Preconditions.checkArgument(
                width - border >= columnCount && height - border >= rowCount,
                "A %dx%d face is too small for a %dx%d grid of patterns with radii %s",
                width,
                height,
                columnCount,
                rowCount,
                Arrays.toString(radii));
        String id = "lbp-" + width + "x" + height + "-grid-" + columnCount + "x" + rowCount + "-radii-"
                + Arrays.toString(radii);
        return FeatureSpace.of(id, radii.length, columnCount * rowCount * BIN_COUNT);
    }

    @Override
    public FeatureVector extract(Image face) {
        FeatureSpace space = space(face.width(), face.height());
        float[] intensities = face.luminance();
        FloatBuffer values = FloatBuffer.allocate(space.length());
        for (int radius : radii) {
            values.put(
                    L2Normalizer.normalizeInPlace(computeHistograms(intensities, face.width(), face.height(), radius)));
        }
        return FeatureVector.of(space, values.array());
    }

    /** Distributes each bin's attribution uniformly over the pixels counted in that bin. */
    @Override
    public void trace(Image face, float[] attributions, Trace trace) {
        float[] intensities = face.luminance();
        int length = columnCount * rowCount * BIN_COUNT;
        for (int channel = 0; channel < radii.length; channel++) {
            int radius = radii[channel];
            HistogramBinning binning =
                    consumer -> castVotes(intensities, face.width(), face.height(), radius, consumer);
            binning.trace(Arrays.copyOfRange(attributions, channel * length, (channel + 1) * length), BIN_COUNT, trace);
        }
    }

    @Override
    public String toString() {
        return "Lbp[grid=" + columnCount + "x" + rowCount + ", radii=" + Arrays.toString(radii) + "]";
    }

    private float[] computeHistograms(float[] intensities, int width, int height, int radius) {
        float[] counts = new float[columnCount * rowCount * BIN_COUNT];
        castVotes(intensities, width, height, radius, (x, y, bin, weight) -> counts[bin] += weight);
        for (int i = 0; i < counts.length; i++) {
            counts[i] = (float) Math.sqrt(counts[i]);
        }
        for (int cell = 0; cell < counts.length; cell += BIN_COUNT) {
            L2Normalizer.normalizeInPlace(counts, cell, BIN_COUNT);
        }
        return counts;
    }

    private void castVotes(
            float[] intensities, int width, int height, int radius, HistogramBinning.VoteConsumer consumer) {
        int innerWidth = width - 2 * radius;
        int innerHeight = height - 2 * radius;
        int[] patterns = new int[innerWidth];
        for (int y = 0; y < innerHeight; y++) {
            Arrays.fill(patterns, 0);
            for (int neighbor = 0; neighbor < NEIGHBOR_COUNT; neighbor++) {
                compareNeighbor(intensities, width, (y + radius) * width + radius, radius, neighbor, patterns);
            }
            for (int x = 0; x < innerWidth; x++) {
                int cell = y * rowCount / innerHeight * columnCount + x * columnCount / innerWidth;
                consumer.accept(x + radius, y + radius, cell * BIN_COUNT + BIN_OF_PATTERN[patterns[x]], 1);
            }
        }
    }

    /** Sets one neighbor's bit along a row. Neighbors are ordered counterclockwise and interpolated bilinearly. */
    private static void compareNeighbor(
            float[] intensities, int width, int start, int radius, int neighbor, int[] patterns) {
        double angle = 2 * Math.PI * neighbor / NEIGHBOR_COUNT;
        double x = Math.rint(1e6 * radius * Math.cos(angle)) / 1e6;
        double y = Math.rint(-1e6 * radius * Math.sin(angle)) / 1e6;
        float fractionX = (float) (x - Math.floor(x));
        float fractionY = (float) (y - Math.floor(y));
        int right = fractionX > 0 ? 1 : 0;
        int below = fractionY > 0 ? width : 0;
        int corner = start + (int) Math.floor(y) * width + (int) Math.floor(x);
        for (int i = 0; i < patterns.length; i++) {
            int index = corner + i;
            float upper = intensities[index] + fractionX * (intensities[index + right] - intensities[index]);
            float lower = intensities[index + below]
                    + fractionX * (intensities[index + below + right] - intensities[index + below]);
            float difference = upper + fractionY * (lower - upper) - intensities[start + i] + ROUNDING_TOLERANCE;
            patterns[i] |= (~Float.floatToRawIntBits(difference) >>> 31) << neighbor;
        }
    }
}
