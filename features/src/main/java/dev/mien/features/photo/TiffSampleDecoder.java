package dev.mien.features.photo;

import static org.bytedeco.opencv.global.opencv_core.CV_8UC3;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Set;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.Mat;

/**
 * Assembles an opaque BGR image from the samples of a TIFF file's strips or tiles, leaving only decompression to
 * libtiff. OpenCV's own assembly scrambles 16-bit planes, drops the alpha channel of a grayscale image, ignores
 * decompression errors, and rejects 16-bit CMYK, over four samples and uncompressed tiles of most small sizes.
 */
final class TiffSampleDecoder implements MatDecoder {
    /** LZW, and both codes of Deflate. Other compression schemes ignore the Predictor tag. */
    static final Set<Integer> PREDICTED_COMPRESSIONS = Set.of(5, 8, 32_946);

    static final int HORIZONTAL_DIFFERENCING = 2;

    private static final int PACK_BITS = 32_773;

    /** An upper bound on the native memory that libtiff and OpenCV use per uncompressed byte of a chunk. */
    private static final int BUFFER_FACTOR = 6;

    private final TiffLayout layout;
    private final TiffChunkReader chunkReader;
    private final TiffColorConverter converter;
    private final boolean differenced;

    TiffSampleDecoder(byte[] file, TiffLayout layout, int photometric) {
        this.layout = layout;
        this.chunkReader = new TiffChunkReader(file, layout);
        this.converter = new TiffColorConverter(layout, photometric, Math.min(Short.SIZE, layout.bitsPerSample));
        this.differenced = PREDICTED_COMPRESSIONS.contains(layout.compression)
                && layout.tags.readInt(TiffDirectory.PREDICTOR, 1) == HORIZONTAL_DIFFERENCING;
    }

    /** Returns whether a compression scheme treats a chunk as a sequence of bytes, regardless of their meaning. */
    static boolean supportsCompression(int compression) {
        return compression == TiffLayout.UNCOMPRESSED
                || compression == PACK_BITS
                || PREDICTED_COMPRESSIONS.contains(compression);
    }

    @Override
    public long estimateExtraBytes() {
        return BUFFER_FACTOR * layout.getRowBytes() * layout.getRowCount(0) * layout.planeCount;
    }

    @Override
    public Mat decode(int flags) {
        Mat image = new Mat(layout.height, layout.width, CV_8UC3);
        BytePointer output = image.data();
        for (int chunk = 0; chunk < layout.getChunksPerPlane(); chunk++) {
            decodeChunk(chunk, output);
        }
        return image;
    }

    @SuppressWarnings("try") // The scope releases every native object allocated inside it.
    private void decodeChunk(int chunk, BytePointer output) {
        int left = layout.getChunkLeft(chunk);
        int top = layout.getChunkTop(chunk);
        int pixelCount = Math.min(layout.chunkWidth, layout.width - left);
        int[] samples = new int[pixelCount * layout.samplesPerPixel];
        byte[] bgr = new byte[3 * pixelCount];
        try (PointerScope scope = new PointerScope()) {
            ByteBuffer[] planes = new ByteBuffer[layout.planeCount];
            Arrays.setAll(planes, plane -> chunkReader.readChunk(chunk + plane * layout.getChunksPerPlane()));
            for (int y = 0; y < layout.getRowCount(chunk); y++) {
                for (int plane = 0; plane < planes.length; plane++) {
                    unpackRow(planes[plane], (int) (y * layout.getRowBytes()), plane, samples);
                }
                restoreSamples(samples);
                converter.convertRow(samples, pixelCount, bgr);
                output.position(3 * ((long) (top + y) * layout.width + left)).put(bgr);
            }
        }
    }

    /** Copies the samples of one row of a plane to their interleaved positions. */
    private void unpackRow(ByteBuffer bytes, int rowOffset, int plane, int[] samples) {
        int bits = layout.bitsPerSample;
        for (int i = plane, bit = 0; i < samples.length; i += layout.planeCount, bit += bits) {
            int offset = rowOffset + (bit >> 3);
            samples[i] = switch (bits) {
                case Byte.SIZE -> Byte.toUnsignedInt(bytes.get(offset));
                case Short.SIZE -> bytes.getChar(offset);
                case Integer.SIZE -> bytes.getInt(offset);
                default -> readPackedSample(bytes, offset, (bit & 7) + bits) & ((1 << bits) - 1);
            };
        }
    }

    /** Returns the first {@code bitCount} bits at {@code offset}, most significant first. */
    private static int readPackedSample(ByteBuffer bytes, int offset, int bitCount) {
        int value = 0;
        for (int i = 0; i * Byte.SIZE < bitCount; i++) {
            value = (value << Byte.SIZE) | Byte.toUnsignedInt(bytes.get(offset + i));
        }
        return value >> (-bitCount & 7);
    }

    /** Reverses horizontal differencing, and reduces 32-bit samples to 16 bits. */
    private void restoreSamples(int[] samples) {
        int mask = -1 >>> (Integer.SIZE - layout.bitsPerSample);
        for (int i = layout.samplesPerPixel; differenced && i < samples.length; i++) {
            samples[i] = (samples[i] + samples[i - layout.samplesPerPixel]) & mask;
        }
        for (int i = 0; layout.bitsPerSample == Integer.SIZE && i < samples.length; i++) {
            samples[i] >>>= Short.SIZE;
        }
    }
}
