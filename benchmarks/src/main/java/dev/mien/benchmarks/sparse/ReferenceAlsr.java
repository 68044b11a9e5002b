package dev.mien.benchmarks.sparse;

import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Sample;
import dev.mien.classifiers.sparse.AlsrTrainer;
import dev.mien.classifiers.sparse.FaceMask;
import dev.mien.core.Ranking;
import dev.mien.core.internal.math.NativeMatrix;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A direct implementation of the ALSR paper with the authors' lfw143 settings: order-recursive matching pursuit over
 * all candidates. All gallery patches are extracted in advance, and OpenBLAS computes the correlations of each step.
 */
final class ReferenceAlsr {
    private static final int WIDTH = 90;
    private static final int ROW_COUNT = 25;
    private static final int COLUMN_COUNT = 20;
    private static final int BORDER = 10;
    private static final int PATCH_SIZE = 32;
    private static final int SAMPLES_PER_SIDE = 16;
    private static final int PATCH_LENGTH = SAMPLES_PER_SIDE * SAMPLES_PER_SIDE;
    private static final int MAX_ATOMS = 40;
    private static final double SIMILARITY_THRESHOLD = 0.55;
    private static final double SCI_THRESHOLD = 0.1;
    private static final double CONTRIBUTION_THRESHOLD = 0.1;

    private final List<String> labels;
    private final int[] labelIndices;
    private final FaceMask mask;

    /** One matrix per grid cell, with one row per gallery face. */
    private final List<NativeMatrix> patches;

    ReferenceAlsr(LabelledFeatures gallery, FaceMask mask) {
        this.labels = gallery.labels();
        this.labelIndices = gallery.samples().stream()
                .mapToInt(face -> labels.indexOf(face.label()))
                .toArray();
        this.mask = mask;
        List<float[]> faces = toPixelArrays(gallery.samples());
        this.patches = IntStream.range(0, ROW_COUNT * COLUMN_COUNT)
                .mapToObj(cell -> NativeMatrix.of(extractPatches(faces, cell)))
                .toList();
    }

    List<String> classify(List<Sample> queries) {
        return Arrays.stream(computeVotes(queries))
                .map(votes -> Ranking.ofLogits(labels, votes).best().label())
                .toList();
    }

    /** Returns each query's votes by label. Batching the queries replaces matrix-vector products with GEMM. */
    double[][] computeVotes(List<Sample> queries) {
        List<float[]> faces = toPixelArrays(queries);
        double[][] totals = new double[faces.size()][labels.size()];
        CorrelationBuffer buffer = new CorrelationBuffer(faces.size());
        for (int cell = 0; cell < ROW_COUNT * COLUMN_COUNT; cell++) {
            if (mask.isEnabled(cell / COLUMN_COUNT, cell % COLUMN_COUNT)) {
                List<ReferenceOrmp> codes = encode(extractPatches(faces, cell), findNeighborPatches(cell), buffer);
                for (int face = 0; face < totals.length; face++) {
                    addVotes(codes.get(face).computeContributions(labelIndices, labels.size()), totals[face]);
                }
            }
        }
        return totals;
    }

    private List<NativeMatrix> findNeighborPatches(int cell) {
        return IntStream.range(0, patches.size())
                .filter(other -> Math.abs(other / COLUMN_COUNT - cell / COLUMN_COUNT) <= 1
                        && Math.abs(other % COLUMN_COUNT - cell % COLUMN_COUNT) <= 1)
                .mapToObj(patches::get)
                .toList();
    }

    private static List<ReferenceOrmp> encode(
            float[][] signals, List<NativeMatrix> dictionary, CorrelationBuffer buffer) {
        float[][] similarities = buffer.correlate(signals, dictionary);
        List<ReferenceOrmp> pursuits = IntStream.range(0, signals.length)
                .mapToObj(i -> new ReferenceOrmp(signals[i], dictionary, similarities[i], SIMILARITY_THRESHOLD))
                .toList();
        for (int step = 0; step < MAX_ATOMS; step++) {
            float[][] directions =
                    pursuits.stream().map(ReferenceOrmp::selectAtom).toArray(float[][]::new);
            float[][] projections = buffer.correlate(directions, dictionary);
            IntStream.range(0, projections.length).forEach(i -> pursuits.get(i).updateCorrelations(projections[i]));
        }
        return pursuits;
    }

    private static void addVotes(double[] contributions, double[] totals) {
        DoubleSummaryStatistics statistics = Arrays.stream(contributions).summaryStatistics();
        if ((totals.length * statistics.getMax() / statistics.getSum() - 1) / (totals.length - 1) > SCI_THRESHOLD) {
            for (int label = 0; label < totals.length; label++) {
                totals[label] += contributions[label] > CONTRIBUTION_THRESHOLD * statistics.getMax()
                        ? contributions[label] / statistics.getMax()
                        : 0;
            }
        }
    }

    private static List<float[]> toPixelArrays(List<Sample> faces) {
        return faces.stream().map(face -> face.features().toArray()).toList();
    }

    private static float[][] extractPatches(List<float[]> faces, int cell) {
        int reservedPixels = 2 * BORDER + PATCH_SIZE;
        int row = cell / COLUMN_COUNT;
        int top = BORDER + Math.round(row * (AlsrTrainer.PAPER_HEIGHT - reservedPixels) / (ROW_COUNT - 1f));
        int left = BORDER + Math.round(cell % COLUMN_COUNT * (WIDTH - reservedPixels) / (COLUMN_COUNT - 1f));
        float[][] extracted = new float[faces.size()][PATCH_LENGTH];
        for (int face = 0; face < extracted.length; face++) {
            for (int i = 0; i < PATCH_LENGTH; i++) {
                extracted[face][i] =
                        faces.get(face)[(top + 2 * (i / SAMPLES_PER_SIDE)) * WIDTH + left + 2 * (i % SAMPLES_PER_SIDE)];
            }
            ReferenceOrmp.normalize(extracted[face]);
        }
        return extracted;
    }

    /** Computes the dot products of vectors with all patches of the given cells. Each call overwrites the result. */
    private final class CorrelationBuffer {
        private final NativeMatrix vectors;
        private final NativeMatrix cellCorrelations;
        private final float[] row = new float[labelIndices.length];
        private final float[][] correlations;

        CorrelationBuffer(int vectorCount) {
            vectors = new NativeMatrix(vectorCount, PATCH_LENGTH);
            cellCorrelations = new NativeMatrix(vectorCount, labelIndices.length);
            correlations = new float[vectorCount][9 * labelIndices.length];
        }

        float[][] correlate(float[][] values, List<NativeMatrix> cells) {
            IntStream.range(0, values.length).forEach(i -> vectors.setRow(i, values[i]));
            for (int cell = 0; cell < cells.size(); cell++) {
                if (values.length == 1) {
                    cells.get(cell).dotRows(values[0], row);
                    cellCorrelations.setRow(0, row);
                } else {
                    cellCorrelations.setProduct(1, vectors, cells.get(cell).transposed());
                }
                for (int i = 0; i < values.length; i++) {
                    cellCorrelations.getRow(i, row);
                    System.arraycopy(row, 0, correlations[i], cell * row.length, row.length);
                }
            }
            return correlations;
        }
    }
}
