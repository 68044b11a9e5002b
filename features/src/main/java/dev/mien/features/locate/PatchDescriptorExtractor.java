package dev.mien.features.locate;

import dev.mien.core.image.Point;
import dev.mien.core.image.Similarity;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.math.Kernels;
import dev.mien.features.photo.Photo;
import dev.mien.features.photo.Rendering;

/**
 * Extracts a normalized descriptor from a square grid of orientation histograms.
 *
 * @param cellsPerSide the number of cells along each side; 0 produces an empty descriptor
 * @param span the side of the patch, in frame units
 */
record PatchDescriptorExtractor(int cellsPerSide, double span) {
    static final PatchDescriptorExtractor NONE = new PatchDescriptorExtractor(0, 1);

    PatchDescriptorExtractor {
        Preconditions.checkInRange("cellsPerSide", cellsPerSide, 0, 32);
        Preconditions.checkInRange("span", span, 0.01, 100);
    }

    int length() {
        return cellsPerSide * cellsPerSide * OrientationHistograms.BIN_COUNT;
    }

    /** Returns the size of one patch pixel, in frame units. */
    double pixelSize() {
        return span / (cellsPerSide * OrientationHistograms.CELL_STRIDE);
    }

    /** Writes the {@link #length()} values of the patch around {@code center}, at the frame's scale and rotation. */
    void extract(Photo photo, Similarity frame, Point center, float[] values, int offset) {
        if (cellsPerSide == 0) {
            return;
        }
        int side = OrientationHistograms.countPixels(cellsPerSide);
        Similarity toPhoto =
                Similarity.around(Point.centerOf(side, side), center, frame.scale() * pixelSize(), frame.angle());
        float[] histograms = OrientationHistograms.of(photo.render(toPhoto, side, side, Rendering.DRAFT))
                .values();
        float factor = OrientationHistograms.computeNormalizationFactor(
                Kernels.get().dot(histograms, 0, histograms, 0, histograms.length));
        for (int i = 0; i < histograms.length; i++) {
            values[offset + i] = histograms[i] * factor;
        }
    }
}
