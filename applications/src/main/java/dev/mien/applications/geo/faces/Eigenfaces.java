package dev.mien.applications.geo.faces;

import dev.mien.applications.names.AverageFaces;
import dev.mien.core.image.Image;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.math.LinearMap;
import dev.mien.core.math.Pca;
import dev.mien.core.math.SparseVector;
import dev.mien.features.align.FaceAligner;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The principal components of the RGB pixels inside a 130 x 157 elliptical mask of 200 x 200 aligned faces. Immutable.
 */
public final class Eigenfaces {
    /**
     * Aligns to the paper's 200 x 200 RGB crop. The eye positions, which are not from the paper, make the mask span
     * forehead to chin.
     */
    public static final FaceAligner ALIGNER = FaceAligner.builder()
            .size(200, 200)
            .eyeSpan(0.26)
            .eyeLevel(0.44)
            .colour(true)
            .build();

    private static final int MAX_COUNT = 50;
    private static final int WIDTH = 130;
    private static final int HEIGHT = 157;
    /** The pixels inside the mask, as row-major indices into its bounding box. */
    private static final int[] MASK_INDICES = IntStream.range(0, WIDTH * HEIGHT)
            .filter(i ->
                    Math.hypot((2.0 * (i % WIDTH) + 1) / WIDTH - 1, (2.0 * Math.floorDiv(i, WIDTH) + 1) / HEIGHT - 1)
                            <= 1)
            .toArray();

    /** The dimension of a {@linkplain #row(Image) pixel vector}, about 48,000. */
    public static final int DIMENSION = 3 * MASK_INDICES.length;

    private static final int GRAY = 128;

    private final Pca pca;
    private final LinearMap reconstruction;

    private Eigenfaces(Pca pca) {
        this.pca = pca;
        this.reconstruction = pca.reconstruction();
    }

    /**
     * Wraps a PCA basis.
     *
     * @param pca a PCA of {@linkplain #row(Image) pixel vectors}
     * @return the eigenfaces
     * @throws IllegalArgumentException if the input dimension of {@code pca} is not {@link #DIMENSION}
     */
    public static Eigenfaces of(Pca pca) {
        int dimension = pca.mean().length;
        Preconditions.checkArgument(
                dimension == DIMENSION, "pca has input dimension %d; expected %d", dimension, DIMENSION);
        return new Eigenfaces(pca);
    }

    /**
     * Chooses the number of eigenfaces for a collection. With fewer than 20 faces per eigenface, one could reveal a
     * person.
     *
     * @param faceCount the number of faces
     * @return one per 20 faces, but at most the paper's 50
     */
    public static int chooseCount(long faceCount) {
        return (int) Math.min(MAX_COUNT, faceCount / AverageFaces.MIN_PEOPLE);
    }

    /**
     * Converts the masked pixels of a face to a vector.
     *
     * @param aligned an image from {@link #ALIGNER}
     * @return {@link #DIMENSION} intensities in [0, 1]
     * @throws IllegalArgumentException if {@code aligned} is not a 200 x 200 RGB image
     */
    public static float[] row(Image aligned) {
        return row(applyMask(aligned));
    }

    /**
     * Extracts the masked pixels as bytes, which take a quarter of the memory of a vector.
     *
     * @param aligned an image from {@link #ALIGNER}
     * @return {@link #DIMENSION} unsigned intensities, interleaved as RGB
     * @throws IllegalArgumentException if {@code aligned} is not a 200 x 200 RGB image
     */
    public static byte[] applyMask(Image aligned) {
        Preconditions.checkArgument(
                aligned.width() == ALIGNER.width() && aligned.height() == ALIGNER.height() && aligned.channels() == 3,
                "aligned is %s; expected a 200 x 200 RGB image from Eigenfaces.ALIGNER",
                aligned);
        byte[] pixels = aligned.pixels();
        byte[] maskedPixels = new byte[DIMENSION];
        int topLeftOffset = (aligned.height() - HEIGHT) / 2 * aligned.width() + (aligned.width() - WIDTH) / 2;
        for (int i = 0; i < MASK_INDICES.length; i++) {
            System.arraycopy(
                    pixels,
                    3 * (topLeftOffset + MASK_INDICES[i] / WIDTH * aligned.width() + MASK_INDICES[i] % WIDTH),
                    maskedPixels,
                    3 * i,
                    3);
        }
        return maskedPixels;
    }

    /**
     * Converts masked pixels to a vector.
     *
     * @param maskedPixels the result of {@link #applyMask}
     * @return the intensities, in [0, 1]
     */
    public static float[] row(byte[] maskedPixels) {
        float[] vector = new float[maskedPixels.length];
        for (int i = 0; i < vector.length; i++) {
            vector[i] = Byte.toUnsignedInt(maskedPixels[i]) / 255f;
        }
        return vector;
    }

    /** {@return the number of eigenfaces} */
    public int count() {
        return reconstruction.inputCount();
    }

    /**
     * Projects a face onto the eigenfaces.
     *
     * @param aligned an image from {@link #ALIGNER}
     * @return {@link #count()} coefficients
     * @throws IllegalArgumentException if {@code aligned} is not a 200 x 200 RGB image
     */
    public float[] project(Image aligned) {
        return pca.project(row(aligned));
    }

    /**
     * Reconstructs a face.
     *
     * @param coefficients {@link #count()} eigenface coefficients
     * @return a 130 x 157 RGB image, which is gray outside the mask
     */
    public Image face(float[] coefficients) {
        return toImage(reconstruction.apply(SparseVector.of(coefficients)), 0, 255);
    }

    /**
     * Renders the offset from the mean face that the coefficients represent.
     *
     * @param coefficients {@link #count()} eigenface coefficients
     * @return a 130 x 157 RGB image, contrast-stretched with zero at mid-gray
     */
    public Image renderComponent(float[] coefficients) {
        float[] offset = reconstruction.apply(SparseVector.of(coefficients));
        float maxMagnitude = Float.MIN_NORMAL * GRAY;
        for (int i = 0; i < offset.length; i++) {
            offset[i] -= reconstruction.offset(i);
            maxMagnitude = Math.max(maxMagnitude, Math.abs(offset[i]));
        }
        return toImage(offset, GRAY, GRAY / maxMagnitude);
    }

    @Override
    public String toString() {
        return "Eigenfaces[count=" + count() + "]";
    }

    private static Image toImage(float[] vector, int offset, float scale) {
        byte[] pixels = new byte[3 * WIDTH * HEIGHT];
        Arrays.fill(pixels, (byte) GRAY);
        for (int i = 0; i < vector.length; i++) {
            pixels[3 * MASK_INDICES[i / 3] + i % 3] =
                    (byte) Math.max(0, Math.min(255, Math.round(offset + scale * vector[i])));
        }
        return Image.rgb(WIDTH, HEIGHT, pixels);
    }
}
