package dev.mien.features.photo;

import static org.bytedeco.opencv.global.opencv_imgcodecs.IMREAD_UNCHANGED;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.bytedeco.opencv.opencv_core.Mat;

/**
 * Reads the uncompressed bytes of a TIFF strip or tile. OpenCV does not export libtiff's functions, so a compressed
 * chunk is passed to {@code imdecode} as the only strip of a grayscale TIFF, whose pixels are then the chunk's bytes.
 */
final class TiffChunkReader {
    private static final int HEADER_BYTES = 8;

    /** The offset of the strip, which follows the header and a directory of 8 entries. */
    private static final int STRIP_OFFSET = HEADER_BYTES + 2 + 8 * 12 + 4;

    private static final int HIGH_BIT_FIRST = 1;

    private final byte[] file;
    private final TiffLayout layout;
    private final int fillOrder;
    private final int rowBytes;

    TiffChunkReader(byte[] file, TiffLayout layout) {
        this.file = file;
        this.layout = layout;
        this.fillOrder = layout.tags.readInt(TiffDirectory.FILL_ORDER, HIGH_BIT_FIRST);
        this.rowBytes = (int) layout.getRowBytes();
    }

    /** Returns the rows of a chunk that lie inside the image. The buffer is valid within the caller's pointer scope. */
    ByteBuffer readChunk(int chunk) {
        int rowCount = layout.getRowCount(chunk);
        ByteBuffer bytes = layout.compression == TiffLayout.UNCOMPRESSED && fillOrder == HIGH_BIT_FIRST
                ? ByteBuffer.wrap(file).slice((int) layout.readChunkOffset(chunk), rowBytes * rowCount)
                : decompress(chunk, rowCount)
                        .data()
                        .capacity((long) rowBytes * rowCount)
                        .asByteBuffer();
        return bytes.order(layout.tags.getByteOrder());
    }

    /** Prefers 16-bit pixels, because OpenCV ignores libtiff's decompression errors for 8-bit ones. */
    private Mat decompress(int chunk, int rowCount) {
        if (rowBytes % 2 == 0) {
            return decodeAsGray(chunk, rowBytes / 2, rowCount, Short.SIZE);
        }
        if (rowCount > 1) {
            Mat rowPairs = decodeAsGray(chunk, rowBytes, rowCount / 2, Short.SIZE);
            if (rowCount % 2 == 0) {
                return rowPairs;
            }
        }
        return decodeAsGray(chunk, rowBytes, rowCount, Byte.SIZE);
    }

    private Mat decodeAsGray(int chunk, int width, int height, int bitsPerSample) {
        int offset = (int) layout.readChunkOffset(chunk);
        long storedLength = layout.readChunkLength(chunk);
        // No supported compression more than doubles its input. The bound keeps overlapping chunks cheap to copy.
        long maxLength = Math.min(file.length - offset, 2L * rowBytes * layout.getRowCount(chunk) + 1024);
        int length = (int) (storedLength < 0 ? maxLength : Math.min(storedLength, maxLength));
        int[][] entries = {
            {TiffDirectory.WIDTH, width},
            {TiffDirectory.HEIGHT, height},
            {TiffDirectory.BITS_PER_SAMPLE, bitsPerSample},
            {TiffDirectory.COMPRESSION, layout.compression},
            {TiffDirectory.PHOTOMETRIC, TiffColorConverter.BLACK_IS_ZERO},
            {TiffDirectory.FILL_ORDER, fillOrder},
            {TiffDirectory.STRIP_OFFSETS, STRIP_OFFSET},
            {TiffDirectory.STRIP_BYTES, length}
        };
        // With the native byte order, libtiff leaves the bytes of 16-bit pixels in their stored order.
        ByteBuffer tiff = ByteBuffer.allocate(STRIP_OFFSET + length).order(ByteOrder.nativeOrder());
        byte orderMark = (byte) (tiff.order().equals(ByteOrder.LITTLE_ENDIAN) ? 'I' : 'M');
        tiff.put(orderMark).put(orderMark).putShort((short) 42).putInt(HEADER_BYTES);
        tiff.putShort((short) entries.length);
        for (int[] entry : entries) {
            tiff.putShort((short) entry[0]).putShort(TiffDirectory.LONG);
            tiff.putInt(1).putInt(entry[1]);
        }
        tiff.putInt(0).put(file, offset, length);
        Mat pixels = MatDecoder.of(tiff.array(), tiff.capacity()).decode(IMREAD_UNCHANGED);
        if (pixels.total() * pixels.elemSize() * Byte.SIZE != (long) width * height * bitsPerSample) {
            throw new IllegalStateException("libtiff cannot decompress strip or tile " + chunk);
        }
        return pixels;
    }
}
