package dev.mien.benchmarks.sparse;

import dev.mien.core.internal.math.NativeMatrix;
import dev.mien.core.math.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The order-recursive matching pursuit state of one patch. {@link ReferenceAlsr} supplies the correlations. */
final class ReferenceOrmp {
    private final float[] signal;
    private final List<NativeMatrix> cells;
    private final int faceCount;
    private final float[] correlations;
    private final float[] remainingSquaredNorms;
    private final List<Integer> support = new ArrayList<>();
    private final List<float[]> basis = new ArrayList<>();
    private final List<float[]> triangularColumns = new ArrayList<>();
    private float lastProjection;

    ReferenceOrmp(float[] signal, List<NativeMatrix> cells, float[] similarities, double similarityThreshold) {
        this.signal = signal;
        this.cells = cells;
        this.faceCount = cells.get(0).rowCount();
        this.correlations = Arrays.copyOf(similarities, cells.size() * faceCount);
        this.remainingSquaredNorms = new float[correlations.length];
        for (int i = 0; i < remainingSquaredNorms.length; i++) {
            remainingSquaredNorms[i] = correlations[i] > similarityThreshold ? 1 : 0;
        }
    }

    /** L2-normalizes {@code values} in place and returns the original norm. */
    static float normalize(float[] values) {
        float norm = (float) Math.sqrt(dot(values, values));
        Kernels.get().scaleAndCap(values, 0, values.length, norm == 0 ? 0 : 1 / norm, Float.MAX_VALUE);
        return norm;
    }

    /** Adds the best atom and returns its orthonormalized direction, or zeros if no atom reduces the residual. */
    float[] selectAtom() {
        int best = -1;
        float maxReduction = 1e-7f;
        for (int i = 0; i < remainingSquaredNorms.length; i++) {
            if (correlations[i] * correlations[i] > maxReduction * remainingSquaredNorms[i]
                    && remainingSquaredNorms[i] > 1e-5f) {
                maxReduction = correlations[i] * correlations[i] / remainingSquaredNorms[i];
                best = i;
            }
        }
        float[] atom = new float[signal.length];
        if (best >= 0) {
            cells.get(best / faceCount).getRow(best % faceCount, atom);
            float[] column = new float[basis.size() + 1];
            for (int k = 0; k < basis.size(); k++) {
                column[k] = dot(basis.get(k), atom);
                addScaled(atom, -column[k], basis.get(k));
            }
            column[basis.size()] = normalize(atom);
            lastProjection = correlations[best] / column[basis.size()];
            remainingSquaredNorms[best] = 0;
            support.add(best);
            basis.add(atom);
            triangularColumns.add(column);
        }
        return atom;
    }

    /** Updates the state from the dot product of each atom with the most recent direction. */
    void updateCorrelations(float[] projections) {
        addScaled(correlations, -lastProjection, projections);
        for (int i = 0; i < remainingSquaredNorms.length; i++) {
            remainingSquaredNorms[i] -= projections[i] * projections[i];
        }
    }

    double[] computeContributions(int[] labelIndices, int labelCount) {
        double[] rightHandSide =
                basis.stream().mapToDouble(direction -> dot(direction, signal)).toArray();
        double[] contributions = new double[labelCount];
        for (int k = rightHandSide.length - 1; k >= 0; k--) {
            float[] column = triangularColumns.get(k);
            double coefficient = rightHandSide[k] / column[k];
            for (int i = 0; i < k; i++) {
                rightHandSide[i] -= coefficient * column[i];
            }
            contributions[labelIndices[support.get(k) % faceCount]] += Math.abs(coefficient);
        }
        return contributions;
    }

    private static void addScaled(float[] sum, float factor, float[] values) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] += factor * values[i];
        }
    }

    private static float dot(float[] a, float[] b) {
        return Kernels.get().dot(a, 0, b, 0, a.length);
    }
}
