package dev.mien.classifiers;

import dev.mien.core.FeatureVector;
import dev.mien.core.internal.Preconditions;
import java.math.BigDecimal;
import java.util.Map;
import java.util.TreeSet;

/**
 * One labeled face.
 *
 * @param features the face's feature vector
 * @param label the class label, or the regression target as a decimal number
 * @param person the identity. Faces of one person are never split between training and test sets; if the identity is
 *     unknown, use a unique value per face
 * @param columns metadata by column name, such as gender, for trainers that use an {@link Attribute}
 */
public record Sample(FeatureVector features, String label, String person, Map<String, String> columns) {
    /** Copies {@code columns}. */
    public Sample {
        columns = Map.copyOf(columns);
    }

    /**
     * Creates a sample without metadata columns.
     *
     * @param features the face's feature vector
     * @param label the class label, or the regression target as a decimal number
     * @param person the identity, or a unique value if it is unknown
     */
    public Sample(FeatureVector features, String label, String person) {
        this(features, label, person, Map.of());
    }

    /**
     * {@return the label parsed as a decimal number} The decimal separator is a period.
     *
     * @throws IllegalArgumentException if the label is not a number within the finite range of {@code float}
     */
    public double number() {
        try {
            double number = new BigDecimal(label).doubleValue();
            Preconditions.checkArgument(
                    Double.isFinite((float) number),
                    "The label %s is out of range; expected a magnitude of at most 3.4e38",
                    label);
            return number;
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(
                    "The label \"" + label + "\" is not a number; expected a decimal such as 31.5", e);
        }
    }

    /**
     * {@return the value of a metadata column}
     *
     * @param name the column name
     * @throws IllegalArgumentException if this sample has no such column
     */
    public String column(String name) {
        String value = columns.get(name);
        if (value == null) {
            throw new IllegalArgumentException(
                    "The sample has no column \"" + name + "\"; expected one of " + new TreeSet<>(columns.keySet()));
        }
        return value;
    }

    /**
     * {@return a copy with a different label}
     *
     * @param newLabel the label of the copy
     */
    public Sample withLabel(String newLabel) {
        return new Sample(features, newLabel, person, columns);
    }

    /**
     * {@return a copy with a different feature vector}
     *
     * @param newFeatures the feature vector of the copy
     */
    public Sample withFeatures(FeatureVector newFeatures) {
        return new Sample(newFeatures, label, person, columns);
    }
}
