package dev.mien.features.photo;

import dev.mien.features.internal.MemoryBudget;
import dev.mien.features.photo.PhotoException.Reason;
import java.io.IOException;

/**
 * The size limits of a {@link PhotoReader}. Exceeding one is reported as {@link Reason#TOO_LARGE}.
 *
 * @param heapBytes the maximum heap size
 */
record DecodingLimits(int maxPixels, int maxBytes, long heapBytes) {
    /** One photo may use at most {@code heapBytes / HEAP_DIVISOR} bytes. */
    private static final int HEAP_DIVISOR = 4;

    private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

    /** Returns the largest byte count that {@link #checkByteCount} accepts. */
    int getMaxFileBytes() {
        return (int) Math.min(maxBytes, heapBytes / HEAP_DIVISOR);
    }

    void checkByteCount(long length, String name) throws PhotoException {
        if (length > maxBytes) {
            String detail = "it exceeds the limit of " + maxBytes + " bytes, set by PhotoReader.withMaxBytes";
            throw new PhotoException(Reason.TOO_LARGE, name, detail);
        }
        checkHeapUsage(length, "the file", name);
    }

    /** Checks the dimensions in the header of a built-in format, and reports invalid ones as damage. */
    void checkDimensions(ImageFormat format, long width, long height, String name) throws PhotoException {
        if (width < 1 || height < 1) {
            throw new PhotoException(Reason.DAMAGED, name, "its " + format + " header has no valid dimensions");
        }
        checkPixelCount(width, height, name);
        if (Math.max(width, height) > OpenCvPixelSource.MAX_SIDE) {
            String detail = width + "x" + height + " has a side of over " + OpenCvPixelSource.MAX_SIDE + " pixels";
            throw new PhotoException(Reason.TOO_LARGE, name, detail);
        }
    }

    private void checkPixelCount(long width, long height, String name) throws PhotoException {
        if ((double) width * height > maxPixels) {
            String detail = width + "x" + height + " exceeds the limit of " + maxPixels
                    + " pixels, set by PhotoReader.withMaxPixels";
            throw new PhotoException(Reason.TOO_LARGE, name, detail);
        }
    }

    /** Checks the limits for an image that is decoded at full size on the heap, reserves memory and runs the task. */
    PixelBuffer decodeOnHeap(
            long width, long height, int bytesPerPixel, String name, MemoryBudget.Task<PixelBuffer, IOException> task)
            throws IOException {
        checkPixelCount(width, height, name);
        if (4 * width * height > MAX_ARRAY_LENGTH) {
            throw new PhotoException(
                    Reason.TOO_LARGE, name, width + "x" + height + " exceeds the maximum length of a Java array");
        }
        long requiredBytes = bytesPerPixel * width * height;
        checkHeapUsage(requiredBytes, "decoding " + width + "x" + height + " pixels", name);
        // The budget is at most the heap size, so the factor limits all such decoders to one photo's quota.
        return MemoryBudget.runWithReservation(HEAP_DIVISOR * requiredBytes, task);
    }

    private void checkHeapUsage(long requiredBytes, String subject, String name) throws PhotoException {
        if (requiredBytes > heapBytes / HEAP_DIVISOR) {
            String detail = subject + " requires more than " + ((heapBytes / HEAP_DIVISOR) >> 20)
                    + " MB, and the maximum heap size is " + (heapBytes >> 20)
                    + " MB. Raise -Xmx, or convert it to JPEG";
            throw new PhotoException(Reason.TOO_LARGE, name, detail);
        }
    }
}
