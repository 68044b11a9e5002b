package dev.mien.applications.geo.survey;

import dev.mien.applications.geo.faces.Eigenfaces;
import dev.mien.applications.names.AverageFaces;
import dev.mien.core.image.Image;
import dev.mien.core.internal.Preconditions;
import java.util.Locale;

/** A mean face, with a total weight of at least 20 so that it reveals no individual. Immutable. */
public final class AverageFace {
    private final Eigenfaces eigenfaces;
    private final float[] coefficients;
    private final double weight;

    /**
     * Creates a mean face.
     *
     * @param eigenfaces the basis of the coefficients
     * @param coefficients the mean eigenface coefficients; they are copied
     * @param weight the face count or total weight, at least 20
     * @throws IllegalArgumentException if {@code weight} is below 20
     */
    public AverageFace(Eigenfaces eigenfaces, float[] coefficients, double weight) {
        Preconditions.checkArgument(
                weight >= AverageFaces.MIN_PEOPLE,
                "weight is %s, but must be at least %d, so that the mean reveals no individual",
                weight,
                AverageFaces.MIN_PEOPLE);
        this.eigenfaces = eigenfaces;
        this.coefficients = coefficients.clone();
        this.weight = weight;
    }

    /** {@return the number of averaged faces, or the sum of their weights} */
    public double weight() {
        return weight;
    }

    /** {@return a copy of the mean eigenface coefficients} */
    public float[] coefficients() {
        return coefficients.clone();
    }

    /** {@return the face reconstructed from the coefficients} */
    public Image image() {
        return eigenfaces.face(coefficients);
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "AverageFace[weight=%.1f]", weight);
    }
}
