package dev.mien.classifiers.svm;

import dev.mien.classifiers.Folds;
import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.math.SparseVector;
import java.util.List;

/** An immutable binary classification problem: weighted examples, each assigned to one of five folds. */
public final class BinaryProblem {
    /** The number of cross-validation folds, as in the first-name paper. */
    public static final int FOLD_COUNT = Folds.COUNT;

    /**
     * One training example.
     *
     * @param features the feature vector
     * @param positive whether the example is in the positive class
     * @param weight the finite, non-negative loss weight; 0 excludes the example
     * @param fold the fold, from 0 to 4; all examples of one person should have the same fold
     */
    public record Example(FeatureVector features, boolean positive, double weight, int fold) {
        /**
         * Validates the components.
         *
         * @throws IllegalArgumentException if {@code weight} is negative or not finite, or {@code fold} is out of range
         */
        public Example {
            if (weight != 0) {
                Preconditions.checkPositive("weight", weight);
            }
            Preconditions.checkInRange("fold", fold, 0, FOLD_COUNT - 1);
        }

        /**
         * {@return a copy with a different weight}
         *
         * @param newWeight the finite, non-negative loss weight
         */
        public Example withWeight(double newWeight) {
            return new Example(features, positive, newWeight, fold);
        }

        /** {@return +1 for a positive example, and -1 for a negative one} */
        public int sign() {
            return positive ? 1 : -1;
        }
    }

    private final List<Example> examples;
    private final FoldMeans means;

    private BinaryProblem(List<Example> examples, FoldMeans means) {
        this.examples = examples;
        this.means = means;
    }

    /**
     * {@return a problem on uncentered features}
     *
     * @param examples the examples; the list is copied
     * @throws IllegalArgumentException if {@code examples} is empty or has more than one feature space
     */
    public static BinaryProblem of(List<Example> examples) {
        Preconditions.checkArgument(!examples.isEmpty(), "examples is empty; expected at least one example");
        return of(examples, FoldMeans.origin(examples.get(0).features().space().length()));
    }

    /**
     * {@return a problem on centered features} The centering is absorbed into the offset of a fitted hyperplane, which
     * therefore scores uncentered vectors.
     *
     * @param examples the examples; the list is copied
     * @param means the means to subtract from every example
     * @throws IllegalArgumentException if {@code examples} is empty, has more than one feature space, or differs from
     *     {@code means} in dimension
     */
    public static BinaryProblem of(List<Example> examples, FoldMeans means) {
        Preconditions.checkArgument(!examples.isEmpty(), "examples is empty; expected at least one example");
        FeatureSpace space = examples.get(0).features().space();
        examples.forEach(example -> space.checkContains(example.features()));
        Preconditions.checkArgument(
                means.length() == space.length(), "means has length %d; expected that of %s", means.length(), space);
        return new BinaryProblem(List.copyOf(examples), means);
    }

    /** {@return a copy with the weights rescaled so that each class has half of the total weight} */
    public BinaryProblem balanced() {
        double[] sums = new double[2];
        examples.forEach(example -> sums[example.positive ? 1 : 0] += example.weight);
        double half = (sums[0] + sums[1]) / 2;
        return new BinaryProblem(
                examples.stream()
                        .map(example -> example.weight == 0
                                ? example
                                : example.withWeight(example.weight * half / sums[example.positive ? 1 : 0]))
                        .toList(),
                means);
    }

    /**
     * {@return a copy that excludes one fold from the examples and from the centering mean}
     *
     * @param fold the fold to hold out, from 0 to 4
     */
    public BinaryProblem without(int fold) {
        return new BinaryProblem(
                examples.stream().filter(example -> example.fold != fold).toList(), means.withoutFold(fold));
    }

    /** {@return the examples, in their original order} */
    public List<Example> examples() {
        return examples;
    }

    /** {@return the means that are subtracted from every example} */
    public FoldMeans means() {
        return means;
    }

    /**
     * {@return the mean squared distance of the examples from the centering mean, bounded below by a small positive
     * value} The optimal SVM cost is approximately inversely proportional to it.
     */
    public double spread() {
        float[] center = means.overallMean();
        double centerSquaredNorm = SparseVector.of(center).squaredNorm();
        double mean = examples.stream()
                .map(example -> example.features.values())
                .mapToDouble(values -> values.squaredNorm() - 2 * values.dot(center) + centerSquaredNorm)
                .average()
                .orElseThrow();
        return Math.max(mean, 1e-4 * centerSquaredNorm + 1e-12);
    }

    FeatureSpace space() {
        return examples.get(0).features().space();
    }

    double[] weights() {
        return examples.stream().mapToDouble(Example::weight).toArray();
    }

    /** Returns the features in {@code [start, end)} of every example. */
    SparseVector[] sliceRows(int start, int end) {
        return examples.stream()
                .map(example -> example.features.values().slice(start, end))
                .toArray(SparseVector[]::new);
    }

    int length() {
        return means.length();
    }
}
