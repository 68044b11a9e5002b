package dev.mien.features.photo;

import static dev.mien.features.photo.TiffColorConverter.BLACK_IS_ZERO;
import static dev.mien.features.photo.TiffColorConverter.CMYK;
import static dev.mien.features.photo.TiffColorConverter.PALETTE;
import static dev.mien.features.photo.TiffColorConverter.RGB;
import static dev.mien.features.photo.TiffColorConverter.WHITE_IS_ZERO;

import dev.mien.features.photo.PhotoException.Reason;
import java.util.Objects;
import java.util.Set;

/** Validates the first directory of a TIFF or BigTIFF file, and selects the decoder for its variant. */
final class TiffParser {
    private static final int REDUCED_RESOLUTION = 1;
    private static final int UNSIGNED_INTEGER = 1;
    private static final int UNDEFINED_FORMAT = 4;
    private static final int ALLOWED_TILE_PIXELS = 2048 * 2048;
    private static final int LIBTIFF_BUFFER_UNIT = 1024;
    private static final int MAX_SAMPLES_PER_PIXEL = 16;

    /** OpenCV's limit on the uncompressed size of a strip. */
    private static final int MAX_CHUNK_BYTES = 1 << 30;

    private static final Set<Integer> SAMPLE_PHOTOMETRICS = Set.of(WHITE_IS_ZERO, BLACK_IS_ZERO, RGB, PALETTE, CMYK);

    /** YCbCr and CIELAB, which libtiff converts to RGB. */
    private static final Set<Integer> LIBTIFF_PHOTOMETRICS = Set.of(6, 8);

    /** The CCITT schemes, JPEG, NeXT and ThunderScan: the image-specific codecs in OpenCV's build of libtiff. */
    private static final Set<Integer> LIBTIFF_COMPRESSIONS = Set.of(2, 3, 4, 32_771, 7, 32_766, 32_809);

    private final byte[] bytes;
    private final String name;
    private final TiffLayout layout;
    private final int photometric;

    private TiffParser(byte[] bytes, String name, TiffLayout layout) {
        this.bytes = bytes;
        this.name = name;
        this.layout = layout;
        this.photometric =
                layout.tags.readInt(TiffDirectory.PHOTOMETRIC, layout.samplesPerPixel < 3 ? BLACK_IS_ZERO : RGB);
    }

    /**
     * Parses a file, and resets its orientation tag in {@code bytes}, because OpenCV applies the tag regardless of
     * flags and mirrors tiles individually. Truncation throws {@link IndexOutOfBoundsException}.
     */
    static ImageHeader parse(byte[] bytes, String name, DecodingLimits limits) throws PhotoException {
        TiffDirectory tags = new TiffDirectory(bytes);
        if (tags.hasTag(TiffDirectory.DNG_VERSION)
                || (tags.readInt(TiffDirectory.SUBFILE_TYPE, 0) & REDUCED_RESOLUTION) != 0) {
            String detail = "a camera raw file, or another TIFF that starts with a thumbnail. Convert it to JPEG";
            throw new PhotoException(Reason.UNSUPPORTED, name, detail);
        }
        long width = tags.readDimension(TiffDirectory.WIDTH);
        long height = tags.readDimension(TiffDirectory.HEIGHT);
        limits.checkDimensions(ImageFormat.TIFF, width, height, name);
        checkTileSize(tags, width, height, name);
        TiffParser parser = new TiffParser(bytes, name, new TiffLayout(tags));
        parser.checkSupported();
        parser.checkChunks();
        Exif exif = Exif.parse(bytes);
        tags.clearOrientation();
        boolean hasAlpha = !parser.hasPlainSamples() && parser.hasAlpha();
        return new ImageHeader(ImageFormat.TIFF, width, height, false, hasAlpha, parser.selectDecoder(), exif);
    }

    /** Rejects oversized tiles, because a decoder allocates a whole tile even if the image is smaller. */
    private static void checkTileSize(TiffDirectory tags, long width, long height, String name) throws PhotoException {
        long tileWidth = tags.readDimension(TiffDirectory.TILE_WIDTH);
        long tileHeight = tags.readDimension(TiffDirectory.TILE_HEIGHT);
        double pixels = (double) tileWidth * tileHeight;
        boolean tiled = tags.hasTag(TiffDirectory.TILE_WIDTH) || tags.hasTag(TiffDirectory.TILE_HEIGHT);
        if (tiled && (pixels == 0 || pixels > Math.max(ALLOWED_TILE_PIXELS, 4.0 * width * height))) {
            String detail =
                    "tiles of " + tileWidth + "x" + tileHeight + " are invalid for an image of " + width + "x" + height;
            throw new PhotoException(Reason.DAMAGED, name, detail);
        }
    }

    private void checkSupported() throws PhotoException {
        TiffDirectory tags = layout.tags;
        int bits = layout.bitsPerSample;
        int sampleFormat = tags.readInt(TiffDirectory.SAMPLE_FORMAT, UNSIGNED_INTEGER);
        int predictor = tags.readInt(TiffDirectory.PREDICTOR, 1);
        checkVariant(
                TiffSampleDecoder.supportsCompression(layout.compression)
                        || LIBTIFF_COMPRESSIONS.contains(layout.compression),
                "compression scheme " + layout.compression);
        checkVariant(
                SAMPLE_PHOTOMETRICS.contains(photometric) || LIBTIFF_PHOTOMETRICS.contains(photometric),
                "photometric interpretation " + photometric);
        checkVariant(photometric != CMYK || tags.readInt(TiffDirectory.INK_SET, 1) == 1, "inks other than CMYK");
        checkVariant(
                sampleFormat == UNSIGNED_INTEGER || sampleFormat == UNDEFINED_FORMAT,
                "signed or floating-point samples");
        checkVariant(predictor <= TiffSampleDecoder.HORIZONTAL_DIFFERENCING, "predictor " + predictor);
        checkVariant(
                (bits >= 1 && bits <= Short.SIZE) || (bits == Integer.SIZE && photometric != PALETTE),
                bits + " bits per sample");
        checkVariant(layout.samplesPerPixel <= MAX_SAMPLES_PER_PIXEL, layout.samplesPerPixel + " samples per pixel");
        for (int i = 1; i < layout.samplesPerPixel; i++) {
            checkVariant(tags.readValue(TiffDirectory.BITS_PER_SAMPLE, i, bits) == bits, "samples of unequal depth");
        }
        int minSampleCount = hasPlainSamples() ? TiffColorConverter.getColorCount(photometric) : 1;
        if (layout.samplesPerPixel < minSampleCount
                || (photometric == PALETTE && tags.getValueCount(TiffDirectory.COLOR_MAP) < 3L << bits)) {
            throw new PhotoException(Reason.DAMAGED, name, "its TIFF header defines too few samples or colors");
        }
    }

    private void checkVariant(boolean supported, String variant) throws PhotoException {
        if (!supported) {
            throw new PhotoException(Reason.UNSUPPORTED, name, "TIFF with " + variant + ". Convert it to JPEG");
        }
    }

    /** Checks that every strip or tile has data, and lies inside the file. libtiff would leave it black. */
    private void checkChunks() throws PhotoException {
        boolean fixedLength = layout.compression == TiffLayout.UNCOMPRESSED && hasPlainSamples();
        for (long chunk = 0; chunk < layout.getChunkCount(); chunk++) {
            long minLength = fixedLength ? layout.getRowBytes() * layout.getRowCount(chunk) : 1;
            long offset = layout.readChunkOffset(chunk);
            long length = layout.readChunkLength(chunk);
            // Some writers omit or misstate the length of an image's only strip, which libtiff then computes.
            boolean computable = layout.getChunksPerPlane() == 1 && (length < 0 || fixedLength);
            if (offset == 0 || (length < minLength && !computable)) {
                throw new PhotoException(Reason.DAMAGED, name, "TIFF strip or tile " + chunk + " lacks data");
            }
            Objects.checkFromIndexSize(offset, Math.max(minLength, length), bytes.length);
        }
    }

    private MatDecoder selectDecoder() throws PhotoException {
        MatDecoder openCv = MatDecoder.of(bytes, bytes.length);
        boolean uncompressed = layout.compression == TiffLayout.UNCOMPRESSED;
        if (!hasPlainSamples()) {
            checkVariant(!hasAlpha() || layout.samplesPerPixel > 2, "an alpha channel in grayscale JPEG data");
            // Reading from memory, libtiff expects the length of an uncompressed tile to be that of its buffer.
            checkVariant(
                    !uncompressed || !layout.tiled || layout.readChunkLength(0) % LIBTIFF_BUFFER_UNIT == 0,
                    "uncompressed YCbCr or CIELAB tiles of " + layout.chunkWidth + "x" + layout.chunkHeight);
            return openCv;
        }
        if (uncompressed && !layout.tiled && isOpaqueEightBit()) {
            return openCv;
        }
        long rowBytes = layout.getRowBytes();
        if (rowBytes > OpenCvPixelSource.MAX_SIDE || rowBytes * layout.getRowCount(0) >= MAX_CHUNK_BYTES) {
            throw new PhotoException(Reason.TOO_LARGE, name, "a TIFF row exceeds 1 MB, or a strip or tile 1 GB");
        }
        return new TiffSampleDecoder(bytes, layout, photometric);
    }

    /** Returns whether {@link TiffSampleDecoder} supports the compression and the color space. */
    private boolean hasPlainSamples() {
        return TiffSampleDecoder.supportsCompression(layout.compression) && SAMPLE_PHOTOMETRICS.contains(photometric);
    }

    private boolean isOpaqueEightBit() {
        return layout.bitsPerSample == Byte.SIZE
                && layout.samplesPerPixel == TiffColorConverter.getColorCount(photometric)
                && layout.tags.hasTag(TiffDirectory.PHOTOMETRIC);
    }

    private boolean hasAlpha() {
        return TiffColorConverter.findAlphaExtraSample(layout, photometric) >= 0;
    }
}
