package dev.mien.classifiers.powerset;

import dev.mien.core.internal.math.Lapack;
import dev.mien.core.internal.math.MeanAccumulator;
import dev.mien.core.internal.math.NativeMatrix;
import dev.mien.core.math.Kernels;
import dev.mien.core.math.LinearMap;
import dev.mien.core.math.SparseVector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * An isometric embedding of n high-dimensional vectors in at most n dimensions, by eigendecomposition of the centered
 * Gram matrix (classical multidimensional scaling). Distances are preserved, so PCA of a fold's coordinates is
 * equivalent to PCA of its features, and much faster.
 */
final class GramMatrixEmbedding {
    /** Above this face count, the decomposition costs more time than it saves. */
    private static final int MAX_FACES = 2048;

    /** Eigenvalues below this fraction of the largest are dominated by rounding error, and are discarded. */
    private static final double EIGENVALUE_TOLERANCE = 1e-6;

    private static final int BLOCK_COLUMNS = 1024;

    private final List<SparseVector> faces;
    private final float[] mean;
    private final List<Lapack.EigenPair> eigenpairs;

    GramMatrixEmbedding(List<SparseVector> faces) {
        this.faces = faces;
        this.mean = MeanAccumulator.computeSparseMean(faces);
        List<Lapack.EigenPair> spectrum = Lapack.computeEigenpairs(computeGramMatrix());
        long rank = spectrum.stream()
                .filter(eigenpair -> eigenpair.value()
                        > EIGENVALUE_TOLERANCE * spectrum.get(0).value())
                .count();
        this.eigenpairs = List.copyOf(spectrum.subList(0, (int) Math.max(1, rank)));
    }

    /** Returns whether the face count is within {@link #MAX_FACES} and less than the feature dimension. */
    static boolean isBeneficial(List<SparseVector> faces) {
        return faces.size() <= MAX_FACES && faces.size() < faces.get(0).length();
    }

    /** Returns each face's embedded coordinates. */
    List<SparseVector> computeCoordinates() {
        return IntStream.range(0, faces.size())
                .mapToObj(faceIndex -> {
                    float[] values = new float[eigenpairs.size()];
                    for (int k = 0; k < values.length; k++) {
                        values[k] = eigenpairs.get(k).vector()[faceIndex] * getSingularValue(k);
                    }
                    return SparseVector.of(values);
                })
                .toList();
    }

    /** Converts a linear map on embedded coordinates to the equivalent map on feature vectors. */
    LinearMap toFeatureSpace(LinearMap map) {
        LinearMap.Builder result = LinearMap.builder(mean.length, map.outputCount());
        for (int output = 0; output < map.outputCount(); output++) {
            float[] weights = computeDirection(map.weights(output));
            result.output(output, weights, map.offset(output) - Kernels.get().dot(weights, 0, mean, 0, mean.length));
        }
        return result.build();
    }

    /** Returns an embedded direction in feature space, as a linear combination of the centered faces. */
    private float[] computeDirection(float[] coordinates) {
        double[] coefficients = new double[faces.size()];
        for (int k = 0; k < eigenpairs.size() && getSingularValue(k) > 0; k++) {
            float[] eigenvector = eigenpairs.get(k).vector();
            double scale = coordinates[k] / getSingularValue(k);
            for (int faceIndex = 0; faceIndex < coefficients.length; faceIndex++) {
                coefficients[faceIndex] += scale * eigenvector[faceIndex];
            }
        }
        double meanCoefficient = Arrays.stream(coefficients).average().orElseThrow();
        float[] direction = new float[mean.length];
        for (int faceIndex = 0; faceIndex < coefficients.length; faceIndex++) {
            faces.get(faceIndex).addTo(direction, (float) (coefficients[faceIndex] - meanCoefficient));
        }
        return direction;
    }

    private float getSingularValue(int axis) {
        return (float) Math.sqrt(Math.max(0, eigenpairs.get(axis).value()));
    }

    /** Computes the centered Gram matrix in column blocks, so that only one block is dense at a time. */
    private float[][] computeGramMatrix() {
        NativeMatrix gram = new NativeMatrix(faces.size(), faces.size());
        NativeMatrix block = new NativeMatrix(faces.size(), Math.min(BLOCK_COLUMNS, mean.length));
        for (int start = 0; start < mean.length; start += BLOCK_COLUMNS) {
            int end = Math.min(start + BLOCK_COLUMNS, mean.length);
            float[] blockMean = Arrays.copyOfRange(mean, start, start + block.columnCount());
            for (int faceIndex = 0; faceIndex < faces.size(); faceIndex++) {
                float[] negated = blockMean.clone();
                faces.get(faceIndex).slice(start, end).addTo(negated, -1);
                block.setRow(faceIndex, negated);
            }
            gram.addProduct(1, block, block.transposed());
        }
        return gram.toRows();
    }
}
