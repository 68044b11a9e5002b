package dev.mien.applications.exchange;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** An open {@code .npy} file whose size matches its header. It is read in blocks, in either C or Fortran order. */
final class NpyArray {
    private static final int BLOCK_BYTES = 1 << 23;

    /** A function that is applied to the array while its file is open. */
    @FunctionalInterface
    interface ArrayFunction<T> {
        T apply(NpyArray array) throws IOException;
    }

    /** Consumes one row, whose elements begin at byte offset {@code start} and are {@code stride} bytes apart. */
    @FunctionalInterface
    interface RowConsumer {
        void accept(int row, ByteBuffer data, int start, int stride) throws NpyException;
    }

    private final Path file;
    private final SeekableByteChannel channel;
    private final NpyHeader header;
    private final long dataStart;

    private NpyArray(Path file, SeekableByteChannel channel) throws IOException {
        this.file = file;
        this.channel = channel;
        this.header = NpyHeader.read(Channels.newInputStream(channel), file);
        this.dataStart = channel.position();
        validateDataSize(channel.size() - dataStart);
    }

    static <T> T read(Path file, ArrayFunction<T> function) throws NpyException {
        if (!Files.isRegularFile(file)) {
            throw new NpyException(
                    file,
                    Files.exists(file)
                            ? "is a directory, a device or a pipe; expected a regular file"
                            : "does not exist");
        }
        try (SeekableByteChannel channel = Files.newByteChannel(file)) {
            return function.apply(new NpyArray(file, channel));
        } catch (NpyException e) {
            throw e;
        } catch (IOException e) {
            throw new NpyException(file, "could not be read: " + e, e);
        }
    }

    private void validateDataSize(long actualBytes) throws NpyException {
        BigInteger expectedBytes = shape().stream()
                .map(BigInteger::valueOf)
                .reduce(BigInteger.valueOf(type().itemSize()), BigInteger::multiply);
        int comparison = BigInteger.valueOf(actualBytes).compareTo(expectedBytes);
        if (comparison != 0) {
            throw createException((comparison < 0 ? "is truncated" : "is corrupt or contains several arrays")
                    + ": shape " + NpyHeader.formatShape(shape()) + " requires " + expectedBytes
                    + " bytes of data; got " + actualBytes);
        }
    }

    NpyDataType type() {
        return header.type();
    }

    List<Long> shape() {
        return header.shape();
    }

    /** Returns the length of the first axis. */
    int rowCount() throws NpyException {
        if (shape().get(0) > Integer.MAX_VALUE) {
            throw createShapeException("at most " + Integer.MAX_VALUE + " rows");
        }
        return shape().get(0).intValue();
    }

    NpyException createException(String problem) {
        return new NpyException(file, problem);
    }

    NpyException createShapeException(String expectation) {
        return createException("has shape " + NpyHeader.formatShape(shape()) + "; expected " + expectation);
    }

    /**
     * Reads every row in order. The caller has checked {@code columnCount} against the shape and the row size limit.
     */
    void forEachRow(int columnCount, RowConsumer consumer) throws IOException {
        int rowCount = rowCount();
        int itemSize = type().itemSize();
        int rowBytes = Math.multiplyExact(columnCount, itemSize);
        int maxBlockRows = Math.min(rowCount, Math.max(1, BLOCK_BYTES / rowBytes));
        ByteBuffer block = ByteBuffer.allocate(maxBlockRows * rowBytes).order(type().order());
        boolean columnMajor = header.fortranOrder();
        for (int firstRow = 0; firstRow < rowCount; ) {
            int blockRowCount = Math.min(maxBlockRows, rowCount - firstRow);
            block.clear();
            if (columnMajor) {
                for (int column = 0; column < columnCount; column++) {
                    readInto(block, ((long) column * rowCount + firstRow) * itemSize, blockRowCount * itemSize);
                }
            } else {
                readInto(block, (long) firstRow * rowBytes, blockRowCount * rowBytes);
            }
            for (int i = 0; i < blockRowCount; i++) {
                consumer.accept(
                        firstRow + i,
                        block,
                        i * (columnMajor ? itemSize : rowBytes),
                        columnMajor ? blockRowCount * itemSize : itemSize);
            }
            firstRow += blockRowCount;
        }
    }

    private void readInto(ByteBuffer block, long offset, int length) throws IOException {
        channel.position(dataStart + offset);
        block.limit(block.position() + length);
        while (block.hasRemaining()) {
            if (channel.read(block) < 0) {
                throw createException("was truncated while it was being read");
            }
        }
    }
}
