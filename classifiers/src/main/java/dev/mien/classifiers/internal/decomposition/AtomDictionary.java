package dev.mien.classifiers.internal.decomposition;

import dev.mien.core.batch.Batch;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.Seeds;
import dev.mien.core.math.Kernels;
import dev.mien.core.math.SparseVector;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A dictionary of unit-norm atoms for sparse coding of L2-normalized rows, trained by online dictionary learning
 * (Mairal, Bach, Ponce and Sapiro, 2009).
 *
 * <p>Unlike the paper, codes are non-negative, so that a row is positively correlated with the atoms that it uses.
 */
public final class AtomDictionary {
    /** The L1 penalty is this value divided by the square root of the row length, as the authors recommend. */
    private static final double L1_PENALTY_SCALE = 1.2;

    private static final int MAX_SAMPLE_COUNT = 250_000;
    private static final int MAX_EPOCHS = 10;
    private static final int MIN_ITERATIONS = 30;
    private static final int CHUNKS_PER_MINIBATCH = 8;
    private static final int ROWS_PER_CHUNK = 64;
    private static final int MAX_SWEEPS = 30;
    private static final float CONVERGENCE_TOLERANCE = 5e-3f;

    private final float[][] atoms;
    /** The atoms indexed by dimension, then by atom. */
    private final float[][] transposedAtoms;

    private final float[][] gram;

    private AtomDictionary(float[][] atoms) {
        this.atoms = atoms;
        this.transposedAtoms = new float[atoms[0].length][atoms.length];
        for (int k = 0; k < atoms.length; k++) {
            for (int i = 0; i < transposedAtoms.length; i++) {
                transposedAtoms[i][k] = atoms[k][i];
            }
        }
        this.gram = Arrays.stream(atoms).map(this::computeCorrelations).toArray(float[][]::new);
    }

    /** Trains on up to 250,000 samples of equal-length rows. The result does not depend on the thread count. */
    public static AtomDictionary learn(List<float[]> rows, int atomCount, long seed, Batch batch) {
        Preconditions.checkInRange("atomCount", atomCount, 1, rows.size());
        Random random = new Random(seed);
        Supplier<float[]> sampler = () -> normalize(rows.get(random.nextInt(rows.size())));
        int[] order = IntStream.range(0, rows.size()).toArray();
        Seeds.shuffle(order, order.length, random);
        float[][] atoms = Arrays.stream(order, 0, atomCount)
                .mapToObj(row -> normalize(rows.get(row)))
                .toArray(float[][]::new);
        DictionaryUpdater updater = new DictionaryUpdater(atoms, sampler);
        long sampleCount = Math.min(MAX_SAMPLE_COUNT, (long) MAX_EPOCHS * rows.size());
        int iterationCount = (int) Math.max(MIN_ITERATIONS, sampleCount / (CHUNKS_PER_MINIBATCH * ROWS_PER_CHUNK));
        Batch batchWithoutProgress = batch.withProgress((task, completed, total) -> {});
        // Each iteration depends on the previous atoms, so iterations run on this thread and encode in parallel.
        batch.run(
                "Learning a dictionary",
                IntStream.range(0, iterationCount).boxed().toList(),
                iteration -> iteration,
                iteration -> {
                    AtomDictionary current = new AtomDictionary(atoms);
                    List<List<float[]>> chunks = Stream.generate(() -> Stream.generate(sampler)
                                    .limit(ROWS_PER_CHUNK)
                                    .toList())
                            .limit(CHUNKS_PER_MINIBATCH)
                            .toList();
                    List<List<SparseVector>> codes = batchWithoutProgress.map(
                            "Encoding rows",
                            chunks,
                            chunk -> chunk.stream().map(current::encode).toList());
                    updater.updateAtoms(
                            chunks.stream().flatMap(List::stream).toList(),
                            codes.stream().flatMap(List::stream).toList());
                });
        return new AtomDictionary(atoms);
    }

    /** Returns a deep copy of the atoms. */
    public float[][] atoms() {
        return Arrays.stream(atoms).map(float[]::clone).toArray(float[][]::new);
    }

    /** Computes the non-negative lasso code of the L2-normalized {@code row} by coordinate descent. */
    public SparseVector encode(float[] row) {
        float penalty = (float) Math.min(0.5, L1_PENALTY_SCALE / Math.sqrt(row.length));
        float[] residualCorrelations = computeCorrelations(normalize(row));
        float[] code = new float[atoms.length];
        float maxStep = 1;
        for (int sweep = 0; sweep < MAX_SWEEPS && maxStep > CONVERGENCE_TOLERANCE; sweep++) {
            maxStep = 0;
            for (int k = 0; k < code.length; k++) {
                if (code[k] > 0 || residualCorrelations[k] > penalty) {
                    float step = Math.max(-code[k], residualCorrelations[k] - penalty);
                    code[k] += step;
                    addScaled(residualCorrelations, -step, gram[k]);
                    maxStep = Math.max(maxStep, Math.abs(step));
                }
            }
        }
        return SparseVector.of(code);
    }

    /** Returns the index of the atom with the largest dot product with {@code row}. */
    public int findNearestAtom(float[] row) {
        float[] correlations = computeCorrelations(row);
        int best = 0;
        for (int k = 1; k < correlations.length; k++) {
            best = correlations[k] > correlations[best] ? k : best;
        }
        return best;
    }

    private float[] computeCorrelations(float[] row) {
        Preconditions.checkArgument(
                row.length == transposedAtoms.length,
                "row.length is %d; expected the atom length %d",
                row.length,
                transposedAtoms.length);
        float[] correlations = new float[atoms.length];
        for (int i = 0; i < row.length; i++) {
            addScaled(correlations, row[i], transposedAtoms[i]);
        }
        return correlations;
    }

    static void addScaled(float[] sum, float factor, float[] values) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] += factor * values[i];
        }
    }

    /** Returns an L2-normalized copy of {@code row}, or zeros if its norm is 0. */
    static float[] normalize(float[] row) {
        float norm = (float) Math.sqrt(Kernels.get().dot(row, 0, row, 0, row.length));
        float[] normalized = new float[row.length];
        addScaled(normalized, norm > 0 ? 1 / norm : 0, row);
        return normalized;
    }
}
