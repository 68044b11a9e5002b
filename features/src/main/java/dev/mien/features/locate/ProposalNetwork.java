package dev.mien.features.locate;

import dev.mien.core.image.Point;
import dev.mien.core.image.Similarity;
import dev.mien.core.internal.ObjectPool;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.math.NativeMatrix;
import dev.mien.core.math.LinearMap;
import dev.mien.core.math.SparseVector;
import dev.mien.features.photo.Photo;
import dev.mien.features.photo.Rendering;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Generates face proposals for the cascade by a multi-scale sliding-window search with a one-hidden-layer perceptron.
 * Overlapping windows reuse the same cell histograms, and each batch of windows is scored by one matrix product.
 */
final class ProposalNetwork {
    static final PatchDescriptorExtractor WINDOW = new PatchDescriptorExtractor(6, LandmarkShape.BOX_SIDE);

    /** The ratio between consecutive window sizes. */
    static final double SCALE_FACTOR = 1.33;

    /** The number of cells by which a window may extend beyond the photo's border. */
    private static final int PADDING_CELLS = 1;

    /** Windows with a lower sum of squared histogram values are textureless, and are not scored. */
    private static final float MIN_ENERGY = 20;

    /** The log-odds above which a window's four neighbors are scored too. */
    private static final float NEIGHBOR_SCORING_THRESHOLD = -3;

    private static final int BATCH_SIZE = 128;

    private final MultilayerPerceptron network;
    private final NativeMatrix hiddenWeights;
    private final float[] hiddenBiases;
    private final float[] outputWeights;
    private final float outputBias;
    private final ObjectPool<ScanWorkspace> workspaces = new ObjectPool<>(ScanWorkspace::new);

    ProposalNetwork(MultilayerPerceptron network) {
        network.checkDimensions(WINDOW.length(), 1);
        Preconditions.checkArgument(
                network.layers().size() == 2,
                "The proposal network has %d layers, but must have 2",
                network.layers().size());
        LinearMap hidden = network.layers().get(0);
        LinearMap output = network.layers().get(1);
        this.network = network;
        this.hiddenWeights = NativeMatrix.of(IntStream.range(0, hidden.outputCount())
                .mapToObj(hidden::weights)
                .toArray(float[][]::new));
        this.hiddenBiases = hidden.apply(SparseVector.of(new float[hidden.inputCount()]));
        this.outputWeights = output.weights(0);
        this.outputBias = output.offset(0);
    }

    MultilayerPerceptron network() {
        return network;
    }

    /** Returns the network input for one window. */
    static float[] extractWindowFeatures(Photo photo, LandmarkShape window) {
        float[] values = new float[WINDOW.length()];
        WINDOW.extract(photo, window.frame(), window.center(), values, 0);
        return values;
    }

    /**
     * Returns the axis-aligned windows whose log-odds is a local maximum above {@code minLogOdds}, in descending order
     * of log-odds, for faces of at least {@code minSide} pixels.
     */
    List<ShapeEstimate> proposeWindows(Photo photo, double minSide, double minLogOdds) {
        List<ShapeEstimate> proposals = new ArrayList<>();
        double maxSide = 1.5 * Math.min(photo.width(), photo.height());
        for (double side = minSide * Math.sqrt(SCALE_FACTOR); side <= maxSide; side *= SCALE_FACTOR) {
            proposeAtScale(photo, side / WINDOW.span(), minLogOdds, proposals);
        }
        proposals.sort(Comparator.comparingDouble(ShapeEstimate::logOdds).reversed());
        return proposals;
    }

    private void proposeAtScale(Photo photo, double pixelsPerUnit, double minLogOdds, List<ShapeEstimate> proposals) {
        double pixelSize = pixelsPerUnit * WINDOW.pixelSize();
        int width = computePaddedSide(photo.width() / pixelSize);
        int height = computePaddedSide(photo.height() / pixelSize);
        Similarity toPhoto = Similarity.around(
                Point.centerOf(width, height), Point.centerOf(photo.width(), photo.height()), pixelSize, 0);
        OrientationHistograms cells = OrientationHistograms.of(photo.render(toPhoto, width, height, Rendering.DRAFT));
        float[] scores = workspaces.applyWithInstance(workspace -> workspace.scoreWindows(cells));
        double half = (OrientationHistograms.countPixels(WINDOW.cellsPerSide()) - 1) / 2.0;
        for (int cellIndex = 0; cellIndex < scores.length; cellIndex++) {
            if (scores[cellIndex] > minLogOdds
                    && scores[cellIndex] >= findMaxNeighborScore(scores, cellIndex, cells.columnCount())) {
                int x = cellIndex % cells.columnCount() * OrientationHistograms.CELL_STRIDE;
                int y = cellIndex / cells.columnCount() * OrientationHistograms.CELL_STRIDE;
                Point center = toPhoto.apply(new Point(x + half, y + half));
                proposals.add(new ShapeEstimate(
                        LandmarkShape.ofMeanShape(Similarity.around(LandmarkShape.ORIGIN, center, pixelsPerUnit, 0)),
                        scores[cellIndex]));
            }
        }
    }

    private static int computePaddedSide(double pixels) {
        int cellCount = (int) Math.ceil(pixels / OrientationHistograms.CELL_STRIDE) + 2 * PADDING_CELLS;
        return OrientationHistograms.countPixels(Math.max(WINDOW.cellsPerSide(), cellCount));
    }

    /** No window starts in the last cells of a row or column, so a neighbor index that wraps around is harmless. */
    private static float findMaxNeighborScore(float[] scores, int cellIndex, int columnCount) {
        float after = Math.max(scores[cellIndex + 1], scores[cellIndex + columnCount]);
        float before = cellIndex < 1 ? after : scores[cellIndex - 1];
        return Math.max(Math.max(after, before), cellIndex < columnCount ? after : scores[cellIndex - columnCount]);
    }

    /** Reusable buffers, confined to one thread at a time. */
    private final class ScanWorkspace {
        private final NativeMatrix inputs = new NativeMatrix(BATCH_SIZE, WINDOW.length());
        private final NativeMatrix products = new NativeMatrix(BATCH_SIZE, hiddenBiases.length);
        private final float[] windows = new float[BATCH_SIZE * WINDOW.length()];
        private final float[] hidden = new float[BATCH_SIZE * hiddenBiases.length];
        private final float[] normalizationFactors = new float[BATCH_SIZE];
        private final int[] cellIndices = new int[BATCH_SIZE];
        private int windowCount;

        /**
         * Returns the log-odds of the window that starts at each cell, or negative infinity if it was skipped. The even
         * cells of a checkerboard are scored first, and an odd cell only if a neighbor exceeds the threshold.
         */
        float[] scoreWindows(OrientationHistograms cells) {
            int columnCount = cells.columnCount();
            float[] energies = computeRowEnergies(cells);
            float[] scores = new float[energies.length];
            Arrays.fill(scores, Float.NEGATIVE_INFINITY);
            windowCount = 0;
            for (int parity = 0; parity < 2; parity++) {
                for (int y = 0; y + WINDOW.cellsPerSide() <= cells.rowCount(); y++) {
                    for (int x = (y + parity) % 2; x + WINDOW.cellsPerSide() <= columnCount; x += 2) {
                        if (parity == 0
                                || findMaxNeighborScore(scores, y * columnCount + x, columnCount)
                                        > NEIGHBOR_SCORING_THRESHOLD) {
                            enqueueWindow(cells, energies, y * columnCount + x);
                        }
                        if (windowCount == BATCH_SIZE) {
                            scoreBatch(scores);
                        }
                    }
                }
                scoreBatch(scores);
            }
            return scores;
        }

        private void enqueueWindow(OrientationHistograms cells, float[] energies, int cellIndex) {
            int side = WINDOW.cellsPerSide();
            int rowLength = side * OrientationHistograms.BIN_COUNT;
            float energy = 0;
            for (int row = 0; row < side; row++) {
                energy += energies[cellIndex + row * cells.columnCount()];
            }
            if (energy >= MIN_ENERGY) {
                for (int row = 0; row < side; row++) {
                    int from = (cellIndex + row * cells.columnCount()) * OrientationHistograms.BIN_COUNT;
                    System.arraycopy(cells.values(), from, windows, (windowCount * side + row) * rowLength, rowLength);
                }
                normalizationFactors[windowCount] = OrientationHistograms.computeNormalizationFactor(energy);
                cellIndices[windowCount++] = cellIndex;
            }
        }

        /** Returns, for each cell, the sum of squares over the top row of the window that starts there. */
        private float[] computeRowEnergies(OrientationHistograms cells) {
            float[] values = cells.values();
            float[] energies = new float[cells.columnCount() * cells.rowCount()];
            for (int cell = 0; cell < energies.length; cell++) {
                float sum = 0;
                for (int bin = 0; bin < OrientationHistograms.BIN_COUNT; bin++) {
                    float value = values[cell * OrientationHistograms.BIN_COUNT + bin];
                    sum += value * value;
                }
                energies[cell] = sum;
            }
            for (int cell = 0; cell + WINDOW.cellsPerSide() <= energies.length; cell++) {
                float sum = 0;
                for (int next = 0; next < WINDOW.cellsPerSide(); next++) {
                    sum += energies[cell + next];
                }
                energies[cell] = sum;
            }
            return energies;
        }

        private void scoreBatch(float[] scores) {
            if (windowCount == 0) {
                return;
            }
            inputs.firstRows(windowCount).copyFrom(windows, 0);
            products.firstRows(windowCount).setProduct(1, inputs.firstRows(windowCount), hiddenWeights.transposed());
            products.firstRows(windowCount).copyTo(hidden);
            int hiddenUnitCount = hiddenBiases.length;
            for (int i = 0; i < windowCount; i++) {
                float doubledSum = 0;
                for (int hiddenUnit = 0; hiddenUnit < hiddenUnitCount; hiddenUnit++) {
                    float value = hidden[i * hiddenUnitCount + hiddenUnit] * normalizationFactors[i]
                            + hiddenBiases[hiddenUnit];
                    doubledSum += outputWeights[hiddenUnit] * (value + Math.abs(value));
                }
                scores[cellIndices[i]] = outputBias + doubledSum / 2;
            }
            windowCount = 0;
        }
    }
}
