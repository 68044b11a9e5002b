package dev.mien.core.math;

import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.math.Lapack;
import dev.mien.core.internal.math.NativeMatrix;
import dev.mien.core.store.Codec;
import dev.mien.core.store.Section;
import java.util.Arrays;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * The accumulator for one pass of randomized {@link Pca}. It is additive: each thread or machine can add a partition of
 * the rows to an {@link #emptyCopy}, and the copies can be {@linkplain #merge merged}. Not thread-safe.
 *
 * <pre>{@code
 * PcaSketch sketch = PcaSketch.start(mean, 50);
 * rows.forEach(sketch::add);
 * while (!sketch.isLastPass()) {
 *     sketch = sketch.nextPass();
 *     rows.forEach(sketch::add);
 * }
 * Pca pca = sketch.finish();
 * }</pre>
 */
public final class PcaSketch {
    /** The model file codec, for transferring a sketch between machines. */
    public static final Codec<PcaSketch> CODEC =
            Codec.of("pca-sketch", PcaSketch.class, PcaSketch::write, PcaSketch::read);

    private static final int POWER_ITERATIONS = 3;
    private static final int OVERSAMPLING = 16;

    private final float[] mean;
    private final int componentCount;
    private final int pass;
    private final NativeMatrix basis;
    /** {@code basis * S} for the scatter matrix {@code S}; in the last pass, {@code basis * S * basis^T}. */
    private final NativeMatrix sum;

    private @Nullable CenteredRowBuffer rowBuffer;
    private long rowCount;

    private PcaSketch(float[] mean, int componentCount, int pass, NativeMatrix basis) {
        Preconditions.checkArgument(
                basis.columnCount() == mean.length, "basis has shape %s; expected %d columns", basis, mean.length);
        this.mean = mean;
        this.componentCount = Preconditions.checkInRange("componentCount", componentCount, 1, basis.rowCount());
        this.pass = Preconditions.checkInRange("pass", pass, 0, POWER_ITERATIONS);
        this.basis = basis;
        this.sum = new NativeMatrix(basis.rowCount(), pass == POWER_ITERATIONS ? basis.rowCount() : mean.length);
    }

    /**
     * Creates the first pass, with a random basis from a fixed seed.
     *
     * @param mean the mean of all rows
     * @param componentCount the number of components, from 1 to {@code mean.length}
     * @return an empty sketch
     * @throws IllegalArgumentException if {@code componentCount} is out of range
     */
    public static PcaSketch start(float[] mean, int componentCount) {
        Preconditions.checkInRange("componentCount", componentCount, 1, mean.length);
        NativeMatrix basis = new NativeMatrix(Math.min(mean.length, componentCount + OVERSAMPLING), mean.length);
        Random random = new Random(0);
        float[] direction = new float[mean.length];
        for (int k = 0; k < basis.rowCount(); k++) {
            for (int i = 0; i < direction.length; i++) {
                direction[i] = random.nextFloat() - 0.5f;
            }
            basis.setRow(k, direction);
        }
        return new PcaSketch(mean.clone(), componentCount, 0, basis);
    }

    /** {@return a sketch of the same pass that contains no rows} */
    public PcaSketch emptyCopy() {
        return new PcaSketch(mean, componentCount, pass, basis);
    }

    /**
     * Adds a row.
     *
     * @param row a row of length {@code mean.length}, which is neither modified nor retained
     * @throws IllegalArgumentException if the row length is wrong
     */
    public void add(float[] row) {
        if (rowBuffer == null) {
            NativeMatrix scratch = new NativeMatrix(CenteredRowBuffer.BLOCK_ROWS, basis.rowCount());
            rowBuffer = new CenteredRowBuffer(mean.length, block -> {
                NativeMatrix coefficients = scratch.firstRows(block.rowCount());
                coefficients.setProduct(1, block, basis.transposed());
                sum.addProduct(1, coefficients.transposed(), isLastPass() ? coefficients : block);
            });
        }
        rowBuffer.add(row, mean);
        rowCount++;
    }

    /**
     * Adds the rows of another sketch.
     *
     * @param other a sketch of the same pass, mean and component count
     * @return this sketch
     * @throws IllegalArgumentException if {@code other} is incompatible
     */
    public PcaSketch merge(PcaSketch other) {
        Preconditions.checkArgument(
                pass == other.pass && componentCount == other.componentCount && Arrays.equals(mean, other.mean),
                "other must have the same pass (%d), componentCount (%d) and mean; got pass %d and componentCount %d",
                pass,
                componentCount,
                other.pass,
                other.componentCount);
        return addSums(other.flushAndGetSum().toRows(), other.rowCount);
    }

    /** {@return whether this pass ends with {@link #finish} instead of {@link #nextPass}} */
    public boolean isLastPass() {
        return pass == POWER_ITERATIONS;
    }

    /**
     * Performs one power iteration. All rows must have been added.
     *
     * @return an empty sketch for the next pass
     * @throws IllegalArgumentException if this is the last pass or it has no rows
     */
    public PcaSketch nextPass() {
        Preconditions.checkArgument(
                !isLastPass() && rowCount > 0,
                "nextPass() requires a non-empty pass before the last; got pass %d with %d rows",
                pass,
                rowCount);
        NativeMatrix nextBasis = NativeMatrix.of(computeMeanRows());
        Lapack.orthonormalizeRows(nextBasis);
        return new PcaSketch(mean, componentCount, pass + 1, nextBasis);
    }

    /**
     * Computes the principal components. All rows must have been added.
     *
     * @return the fitted analysis
     * @throws IllegalArgumentException if this is not the last pass or it has no rows
     */
    public Pca finish() {
        Preconditions.checkArgument(
                isLastPass() && rowCount > 0,
                "finish() requires a non-empty last pass; got pass %d with %d rows",
                pass,
                rowCount);
        return Pca.fitInSubspace(basis, computeMeanRows(), mean, componentCount);
    }

    private NativeMatrix flushAndGetSum() {
        if (rowBuffer != null) {
            rowBuffer.flush();
        }
        return sum;
    }

    private float[][] computeMeanRows() {
        float[][] means = flushAndGetSum().toRows();
        for (float[] row : means) {
            Kernels.get().scaleAndCap(row, 0, row.length, 1f / rowCount, Float.POSITIVE_INFINITY);
        }
        return means;
    }

    private PcaSketch addSums(float[][] sums, long addedRowCount) {
        Preconditions.checkArgument(
                sums.length == sum.rowCount(), "sums has %d rows; expected shape %s", sums.length, sum);
        float[] row = new float[sum.columnCount()];
        for (int k = 0; k < sums.length; k++) {
            Preconditions.checkArgument(
                    sums[k].length == row.length, "sums has %d columns; expected shape %s", sums[k].length, sum);
            sum.getRow(k, row);
            for (int i = 0; i < row.length; i++) {
                row[i] += sums[k][i];
            }
            sum.setRow(k, row);
        }
        rowCount += addedRowCount;
        return this;
    }

    private void write(Section.Writer out) {
        out.floats("mean", mean)
                .integer("components", componentCount)
                .integer("pass", pass)
                .rows("basis", basis.toRows())
                .rows("sum", flushAndGetSum().toRows())
                .integer("rows", rowCount);
    }

    private static PcaSketch read(Section in) {
        float[][] basis = in.rows("basis");
        Preconditions.checkArgument(basis.length > 0, "basis must not be empty");
        return new PcaSketch(in.floats("mean"), in.integer("components"), in.integer("pass"), NativeMatrix.of(basis))
                .addSums(in.rows("sum"), in.longInteger("rows"));
    }
}
