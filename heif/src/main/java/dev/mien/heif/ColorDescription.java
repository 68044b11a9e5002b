package dev.mien.heif;

/** The code points of ITU-T H.273, which both the {@code nclx} property and FFmpeg use. */
record ColorDescription(int primaries, int transfer, int matrix, boolean fullRange) {
    private static final int UNSPECIFIED = 2;

    /**
     * Replaces the container's unspecified code points with those of the bitstream. The range is full if either says
     * so, because Sony cameras declare the limited range in the container of a full-range bitstream.
     */
    ColorDescription mergeWith(ColorDescription bitstream) {
        return new ColorDescription(
                primaries == UNSPECIFIED ? bitstream.primaries : primaries,
                transfer == UNSPECIFIED ? bitstream.transfer : transfer,
                matrix == UNSPECIFIED ? bitstream.matrix : matrix,
                fullRange || bitstream.fullRange);
    }
}
