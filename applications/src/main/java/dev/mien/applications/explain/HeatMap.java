package dev.mien.applications.explain;

import dev.mien.core.image.Image;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;

/**
 * The attribution of each pixel of an aligned face to a label: positive values raise the label's score, and negative
 * values lower it. Immutable.
 *
 * <p>The unit is that of the score, which is the label's natural log probability minus the mean log probability of all
 * labels. With two labels, the score is half the log odds.
 */
public final class HeatMap {
    private final String label;
    private final double probability;
    private final Image face;
    private final double[] attributions;

    HeatMap(String label, double probability, Image face, double[] attributions) {
        this.label = label;
        this.probability = probability;
        this.face = face;
        this.attributions = attributions;
    }

    /** {@return the explained label} */
    public String label() {
        return label;
    }

    /** {@return the model's probability of the label for this face, in [0, 1]} */
    public double probability() {
        return probability;
    }

    /** {@return the aligned face before any filtering} The heat map has the same width and height. */
    public Image face() {
        return face;
    }

    /**
     * Returns the attribution of one pixel.
     *
     * @param x the column, in [0, width)
     * @param y the row, in [0, height)
     * @return the attribution, in score units
     * @throws IndexOutOfBoundsException if the pixel is outside the aligned face
     */
    public double at(int x, int y) {
        return attributions[Objects.checkIndex(y, face.height()) * face.width() + Objects.checkIndex(x, face.width())];
    }

    /**
     * Sums the attributions in a rectangle.
     *
     * @param left the first column, inclusive
     * @param top the first row, inclusive
     * @param right the last column, exclusive
     * @param bottom the last row, exclusive
     * @return the sum, in score units
     * @throws IndexOutOfBoundsException if the rectangle extends outside the aligned face
     */
    public double within(int left, int top, int right, int bottom) {
        Objects.checkFromToIndex(left, right, face.width());
        Objects.checkFromToIndex(top, bottom, face.height());
        double sum = 0;
        for (int y = top; y < bottom; y++) {
            for (int x = left; x < right; x++) {
                sum += at(x, y);
            }
        }
        return sum;
    }

    /** {@return the sum of all attributions, which equals the face's score minus the baseline's score} */
    public double total() {
        return Arrays.stream(attributions).sum();
    }

    /** {@return a copy of the attributions in row-major order} */
    public double[] toArray() {
        return attributions.clone();
    }

    /** {@return a renderer that overlays this heat map on the face} */
    public HeatPicture picture() {
        return HeatPicture.of(this);
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "HeatMap[label=%s, total=%+.2f, face=%s]", label, total(), face);
    }
}
