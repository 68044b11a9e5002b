package dev.mien.core.math;

import dev.mien.core.internal.math.MeanAccumulator;
import dev.mien.core.internal.math.NativeMatrix;
import java.util.function.Consumer;

/** Subtracts a mean from streamed rows and batches them into blocks for level-3 BLAS calls. */
final class CenteredRowBuffer {
    /** The maximum number of rows per block. */
    static final int BLOCK_ROWS = 256;

    private final NativeMatrix block;
    private final float[] centered;
    private final Consumer<NativeMatrix> consumer;
    private int rowCount;

    /** Creates a buffer. {@code consumer} must not retain a block, because its memory is reused. */
    CenteredRowBuffer(int dimension, Consumer<NativeMatrix> consumer) {
        this.block = new NativeMatrix(BLOCK_ROWS, dimension);
        this.centered = new float[dimension];
        this.consumer = consumer;
    }

    void add(float[] row, float[] mean) {
        block.setRow(rowCount++, MeanAccumulator.subtract(row, mean, centered));
        if (rowCount == BLOCK_ROWS) {
            flush();
        }
    }

    /** Passes the buffered rows to the consumer. */
    void flush() {
        if (rowCount > 0) {
            consumer.accept(block.firstRows(rowCount));
            rowCount = 0;
        }
    }
}
