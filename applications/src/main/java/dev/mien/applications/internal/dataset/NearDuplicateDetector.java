package dev.mien.applications.internal.dataset;

import dev.mien.core.image.Box;
import dev.mien.core.image.Eyes;
import dev.mien.core.image.Face;
import dev.mien.core.image.Image;
import dev.mien.core.image.Point;
import dev.mien.core.math.Kernels;
import dev.mien.core.math.SparseVector;
import dev.mien.features.align.FaceAligner;
import dev.mien.features.photo.Photo;
import dev.mien.features.texture.Pixels;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds faces that come from the same image, even after re-encoding, resizing or mirroring: their aligned thumbnails
 * correlate far more strongly than those of different images. {@link SimilarPairSearch} selects the candidate pairs.
 */
public final class NearDuplicateDetector {
    private static final int THUMBNAIL_SIDE = 20;

    /** Produces the thumbnail that is compared. */
    public static final FaceAligner THUMBNAIL_ALIGNER = FaceAligner.builder()
            .size(THUMBNAIL_SIDE, THUMBNAIL_SIDE)
            .eyeSpan(0.4)
            .eyeLevel(0.33)
            .build();

    private static final int HALF_LENGTH = THUMBNAIL_SIDE * THUMBNAIL_SIDE / 2;
    private static final double MIN_CORRELATION = 0.98;

    private NearDuplicateDetector() {}

    /**
     * Returns the thumbnail of a face. The default eye positions of a tight crop are not symmetric, so they are
     * centered: the thumbnail of a mirrored crop is then the mirrored thumbnail.
     */
    public static Image createThumbnail(Photo photo, Face face) {
        Eyes eyes = face.eyes();
        if (face.landmarks().isEmpty()
                && face.box().equals(new Box(0, 0, photo.width(), photo.height()))
                && eyes.left().y() == eyes.right().y()) {
            double leftX = (photo.width() - 1 - eyes.distance()) / 2;
            eyes = new Eyes(
                    new Point(leftX, eyes.left().y()),
                    new Point(leftX + eyes.distance(), eyes.left().y()));
        }
        return THUMBNAIL_ALIGNER.align(photo, eyes);
    }

    /** Returns the standardized pixels of a thumbnail from {@link #THUMBNAIL_ALIGNER}. */
    public static SparseVector computeDescriptor(Image thumbnail) {
        return Pixels.standardised().extract(thumbnail).values();
    }

    /** Returns a hash-based image id, which is equal for exact duplicates. */
    public static String computeImageId(SparseVector descriptor) {
        return "face " + Long.toHexString(descriptor.computeHash());
    }

    /** Returns, for each descriptor, an image id that is equal for near-duplicates and independent of the order. */
    public static List<String> computeImageIds(List<SparseVector> thumbnailDescriptors) {
        return selectMinIds(thumbnailDescriptors, findCanonicalIndices(thumbnailDescriptors));
    }

    /** Returns, for each descriptor, the lowest {@link #computeImageId} among those with its canonical index. */
    static List<String> selectMinIds(List<SparseVector> descriptors, int[] canonicalIndices) {
        String[] ids =
                descriptors.stream().map(NearDuplicateDetector::computeImageId).toArray(String[]::new);
        for (int i = 0; i < ids.length; i++) {
            if (ids[i].compareTo(ids[canonicalIndices[i]]) < 0) {
                ids[canonicalIndices[i]] = ids[i];
            }
        }
        return Arrays.stream(canonicalIndices).mapToObj(index -> ids[index]).toList();
    }

    /** Returns, for each descriptor, the lowest index among its near-duplicates and itself. */
    public static int[] findCanonicalIndices(List<SparseVector> thumbnailDescriptors) {
        float[][] rows = thumbnailDescriptors.stream()
                .map(NearDuplicateDetector::splitBySymmetry)
                .toArray(float[][]::new);
        int[] order = SimilarPairSearch.sortByContent(rows);
        UnionFind duplicateSets = new UnionFind(rows.length);
        for (int rank = 1; rank < rows.length; rank++) {
            // A uniform thumbnail is a zero vector, which has no correlation even with its exact duplicates.
            if (Arrays.equals(rows[order[rank - 1]], rows[order[rank]])) {
                duplicateSets.union(order[rank - 1], order[rank]);
            }
        }
        SimilarPairSearch.forEachCandidate(
                rows.length, rank -> toMirrorInvariant(rows[order[rank]]), MIN_CORRELATION, (first, second) -> {
                    if (duplicateSets.findRoot(order[first]) != duplicateSets.findRoot(order[second])
                            && computeCorrelation(rows[order[first]], rows[order[second]]) >= MIN_CORRELATION) {
                        duplicateSets.union(order[first], order[second]);
                    }
                });
        return IntStream.range(0, rows.length).map(duplicateSets::findRoot).toArray();
    }

    /** Transforms to an orthonormal basis in which mirroring keeps the first half and negates the second. */
    private static float[] splitBySymmetry(SparseVector descriptor) {
        float[] pixels = descriptor.toArray();
        float[] row = new float[pixels.length];
        float scale = (float) Math.sqrt(0.5);
        for (int i = 0; i < HALF_LENGTH; i++) {
            int rowStart = i / (THUMBNAIL_SIDE / 2) * THUMBNAIL_SIDE;
            int x = i % (THUMBNAIL_SIDE / 2);
            float left = pixels[rowStart + x];
            float right = pixels[rowStart + THUMBNAIL_SIDE - 1 - x];
            row[i] = scale * (left + right);
            row[HALF_LENGTH + i] = scale * (left - right);
        }
        return row;
    }

    /** Returns the higher of the correlations with {@code second} and with its mirror image. */
    private static float computeCorrelation(float[] first, float[] second) {
        return Kernels.get().dot(first, 0, second, 0, HALF_LENGTH)
                + Math.abs(Kernels.get().dot(first, HALF_LENGTH, second, HALF_LENGTH, HALF_LENGTH));
    }

    /** Returns a unit vector whose inner products are an upper bound of {@link #computeCorrelation}. */
    private static float[] toMirrorInvariant(float[] row) {
        float[] invariant = row.clone();
        for (int i = HALF_LENGTH; i < row.length; i++) {
            invariant[i] = Math.abs(row[i]);
        }
        return invariant;
    }
}
