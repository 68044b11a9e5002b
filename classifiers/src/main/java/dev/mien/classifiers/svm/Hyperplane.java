package dev.mien.classifiers.svm;

import dev.mien.core.internal.Preconditions;
import dev.mien.core.math.Kernels;
import dev.mien.core.math.LinearMap;
import dev.mien.core.math.SparseVector;
import dev.mien.core.store.Codec;
import java.util.List;

/** An immutable linear decision function, {@code dot(weights, x) + offset}, whose sign is the predicted class. */
public final class Hyperplane {
    /** The model file codec. */
    public static final Codec<Hyperplane> CODEC = Codec.of(
            "hyperplane",
            Hyperplane.class,
            (hyperplane, out) -> out.floats("weights", hyperplane.weights).number("offset", hyperplane.offset),
            in -> new Hyperplane(Preconditions.checkFinite("An element of weights", in.floats("weights")), (float)
                    Preconditions.checkFinite("offset", (float) in.number("offset"))));

    private final float[] weights;
    private final float offset;

    /**
     * Creates a hyperplane.
     *
     * @param weights one weight per feature; the array is copied
     * @param offset the bias term
     */
    public Hyperplane(float[] weights, float offset) {
        this.weights = weights.clone();
        this.offset = offset;
    }

    /**
     * {@return a linear map with one output per hyperplane, in list order}
     *
     * @param hyperplanes at least one hyperplane, all of the same dimension
     */
    public static LinearMap toLinearMap(List<Hyperplane> hyperplanes) {
        LinearMap.Builder map = LinearMap.builder(hyperplanes.get(0).weights.length, hyperplanes.size());
        for (int i = 0; i < hyperplanes.size(); i++) {
            map.output(i, hyperplanes.get(i).weights, hyperplanes.get(i).offset);
        }
        return map.build();
    }

    /** {@return a copy of the weights} */
    public float[] weights() {
        return weights.clone();
    }

    /** {@return the bias term, which is the score of the zero vector} */
    public float offset() {
        return offset;
    }

    /**
     * {@return the value of the decision function}
     *
     * @param values the feature values
     * @throws IllegalArgumentException if {@code values} and the weights differ in length
     */
    public double score(SparseVector values) {
        Preconditions.checkArgument(
                values.length() == weights.length,
                "values has length %d; expected %d",
                values.length(),
                weights.length);
        return values.dot(weights) + offset;
    }

    /**
     * {@return the same decision boundary with unit-norm weights, so that scores are signed distances} If all weights
     * are 0, every score of the result is 0.
     */
    public Hyperplane normalize() {
        float norm = (float) Math.sqrt(Kernels.get().dot(weights, 0, weights, 0, weights.length));
        float factor = norm > 0 ? 1 / norm : 0;
        Hyperplane unit = new Hyperplane(weights, offset * factor);
        Kernels.get().scaleAndCap(unit.weights, 0, weights.length, factor, Float.POSITIVE_INFINITY);
        return unit;
    }

    @Override
    public String toString() {
        return "Hyperplane[dimension=" + weights.length + ", offset=" + offset + "]";
    }
}
