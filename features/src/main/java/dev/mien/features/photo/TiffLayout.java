package dev.mien.features.photo;

/** The arrangement of a TIFF image's samples in chunks, which are its strips or its tiles. */
final class TiffLayout {
    static final int UNCOMPRESSED = 1;

    private static final int PLANAR = 2;

    final TiffDirectory tags;
    final int width;
    final int height;
    final int samplesPerPixel;
    final int bitsPerSample;
    final int compression;
    final boolean tiled;
    final int chunkWidth;
    final int chunkHeight;

    /** The number of separately stored planes: 1 if the samples of a pixel are interleaved. */
    final int planeCount;

    /** The dimensions of the image and of its tiles must have been validated. */
    TiffLayout(TiffDirectory tags) {
        this.tags = tags;
        this.width = tags.readInt(TiffDirectory.WIDTH, 0);
        this.height = tags.readInt(TiffDirectory.HEIGHT, 0);
        this.samplesPerPixel = tags.readInt(TiffDirectory.SAMPLES, 1);
        this.bitsPerSample = tags.readInt(TiffDirectory.BITS_PER_SAMPLE, 1);
        this.compression = tags.readInt(TiffDirectory.COMPRESSION, UNCOMPRESSED);
        this.tiled = tags.hasTag(TiffDirectory.TILE_WIDTH);
        int rowsPerStrip = tags.readInt(TiffDirectory.ROWS_PER_STRIP, 0);
        int stripHeight = rowsPerStrip == 0 ? height : Math.min(height, rowsPerStrip);
        this.chunkWidth = tiled ? tags.readInt(TiffDirectory.TILE_WIDTH, 0) : width;
        this.chunkHeight = tiled ? tags.readInt(TiffDirectory.TILE_HEIGHT, 0) : stripHeight;
        this.planeCount = tags.readInt(TiffDirectory.PLANAR_CONFIGURATION, 1) == PLANAR ? samplesPerPixel : 1;
    }

    int getChunkColumnCount() {
        return (width - 1) / chunkWidth + 1;
    }

    int getChunksPerPlane() {
        return getChunkColumnCount() * ((height - 1) / chunkHeight + 1);
    }

    long getChunkCount() {
        return (long) planeCount * getChunksPerPlane();
    }

    int getChunkLeft(long chunk) {
        return (int) (chunk % getChunkColumnCount()) * chunkWidth;
    }

    int getChunkTop(long chunk) {
        return (int) (chunk % getChunksPerPlane()) / getChunkColumnCount() * chunkHeight;
    }

    /** Returns the number of rows of a chunk that lie inside the image. */
    int getRowCount(long chunk) {
        return Math.min(chunkHeight, height - getChunkTop(chunk));
    }

    /** Returns the uncompressed length of one row of a chunk, unless its chroma is subsampled. */
    long getRowBytes() {
        return ((long) chunkWidth * (samplesPerPixel / planeCount) * bitsPerSample + Byte.SIZE - 1) / Byte.SIZE;
    }

    /** Returns the file offset of a chunk, or 0 if it has none. As in libtiff, strip and tile tags are synonyms. */
    long readChunkOffset(long chunk) {
        return tags.readValue(TiffDirectory.TILE_OFFSETS, chunk, tags.readValue(TiffDirectory.STRIP_OFFSETS, chunk, 0));
    }

    /** Returns the stored length of a chunk, or -1 if the file does not state it. */
    long readChunkLength(long chunk) {
        return tags.readValue(TiffDirectory.TILE_BYTES, chunk, tags.readValue(TiffDirectory.STRIP_BYTES, chunk, -1));
    }
}
