package dev.mien.applications.geo.tags;

import dev.mien.core.internal.Preconditions;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Histograms of face count, size and position for the photos with one tag. All detected faces are counted,
 * including those that the filter rejected. Immutable.
 */
public final class TagStatistics {
    /** The number of bins of {@link #facesPerPhoto()}. */
    public static final int FACE_COUNT_BIN_COUNT = 4;

    /** The number of bins of {@link #sizes()}. */
    public static final int SIZE_BIN_COUNT = 25;

    /** The bin width of {@link #sizes()}, as a fraction of the photo width. */
    public static final double SIZE_BIN_WIDTH = 0.5 / SIZE_BIN_COUNT;

    /** The number of rows and of columns of {@link #positions()}. */
    public static final int GRID_SIZE = 24;

    private static final double BLUR_SIGMA = 1.2;

    private final String tag;
    private final long personCount;
    private final int[] photosByFaceCount;
    private final int[] sizeCounts;
    private final int[] positionCounts;

    /**
     * Creates the statistics from histograms, which are copied.
     *
     * @param tag the tag
     * @param personCount the number of distinct people whose analyzed face is in a photo with the tag
     * @param photosByFaceCount the photo counts for 0, 1, 2, and 3 or more faces
     * @param sizeCounts the face counts in {@link #SIZE_BIN_COUNT} size bins
     * @param positionCounts the face counts on the {@link #GRID_SIZE} square grid, in row-major order
     * @throws IllegalArgumentException if an array has another length
     */
    public TagStatistics(
            String tag, long personCount, int[] photosByFaceCount, int[] sizeCounts, int[] positionCounts) {
        this.tag = tag;
        this.personCount = personCount;
        this.photosByFaceCount = copyHistogram("photosByFaceCount", photosByFaceCount, FACE_COUNT_BIN_COUNT);
        this.sizeCounts = copyHistogram("sizeCounts", sizeCounts, SIZE_BIN_COUNT);
        this.positionCounts = copyHistogram("positionCounts", positionCounts, GRID_SIZE * GRID_SIZE);
    }

    private static int[] copyHistogram(String name, int[] counts, int binCount) {
        Preconditions.checkArgument(
                counts.length == binCount, "%s.length is %d; expected %d", name, counts.length, binCount);
        return counts.clone();
    }

    /** {@return the tag, in lowercase} */
    public String tag() {
        return tag;
    }

    /** {@return the number of distinct people whose analyzed face is in a photo with the tag} */
    public long personCount() {
        return personCount;
    }

    /** {@return the number of photos with the tag} */
    public long photos() {
        return Arrays.stream(photosByFaceCount).sum();
    }

    /** {@return the number of faces in those photos} */
    public long faces() {
        return Arrays.stream(sizeCounts).sum();
    }

    /** {@return the fractions of the photos with 0, 1, 2, and 3 or more faces} */
    public double[] facesPerPhoto() {
        return Arrays.stream(photosByFaceCount)
                .mapToDouble(count -> (double) count / photos())
                .toArray();
    }

    /**
     * Returns the distribution of eye distance divided by photo width.
     *
     * @return the fraction of the faces in each bin of {@link #SIZE_BIN_WIDTH}; the last bin has no upper bound
     */
    public double[] sizes() {
        return Arrays.stream(sizeCounts)
                .mapToDouble(count -> (double) count / faces())
                .toArray();
    }

    /**
     * Returns the distribution of the face centers within the photo, smoothed by a Gaussian kernel.
     *
     * @return the fraction of the faces in each cell of a 24 x 24 grid, indexed by row and then by column
     */
    public double[][] positions() {
        double[][] fractions = new double[GRID_SIZE][GRID_SIZE];
        long faceCount = faces();
        for (int bin = 0; bin < positionCounts.length; bin++) {
            if (positionCounts[bin] > 0) {
                double[] rowWeights = computeGaussianKernel(bin / GRID_SIZE);
                double[] columnWeights = computeGaussianKernel(bin % GRID_SIZE);
                for (int row = 0; row < GRID_SIZE; row++) {
                    for (int column = 0; column < GRID_SIZE; column++) {
                        fractions[row][column] +=
                                rowWeights[row] * columnWeights[column] * positionCounts[bin] / faceCount;
                    }
                }
            }
        }
        return fractions;
    }

    @Override
    public String toString() {
        return "TagStatistics[tag=" + tag + ", photos=" + photos() + ", faces=" + faces() + "]";
    }

    private static double[] computeGaussianKernel(int center) {
        double[] kernel = IntStream.range(0, GRID_SIZE)
                .mapToDouble(i -> Math.exp(-Math.pow((i - center) / BLUR_SIGMA, 2) / 2))
                .toArray();
        double sum = Arrays.stream(kernel).sum();
        return Arrays.stream(kernel).map(weight -> weight / sum).toArray();
    }
}
