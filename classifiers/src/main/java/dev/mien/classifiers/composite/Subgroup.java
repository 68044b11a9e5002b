package dev.mien.classifiers.composite;

import java.util.List;

/**
 * One subgroup's contribution to a composite estimate.
 *
 * @param values the attribute value at each gate, such as "female" and "A"
 * @param weight the mixture weight, in [0, 1]; the weights of all subgroups sum to 1
 * @param estimate the prediction of the subgroup's regressor, in the unit of the labels
 */
public record Subgroup(List<String> values, double weight, double estimate) {
    /** Copies {@code values}. */
    public Subgroup {
        values = List.copyOf(values);
    }
}
