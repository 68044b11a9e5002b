package dev.mien.applications.exchange;

import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Sample;
import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.internal.NativeLibraryLoader;
import dev.mien.core.internal.Preconditions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/**
 * Converts between feature vectors and the rows of an ND4J matrix. ND4J is an optional dependency that only this class
 * requires: add {@code nd4j-api} and a backend, as shown in docs/numpy.md.
 *
 * <p>ND4J changes the OpenBLAS thread count when it loads. The first call to this class resets it to 1, which Mien
 * requires.
 */
@SuppressWarnings("exports")
public final class Nd4jFeatures {
    static {
        // ND4J's module descriptors cannot be resolved, so it is on the class path even when Mien is a named module.
        Nd4jFeatures.class
                .getModule()
                .addReads(Nd4jFeatures.class.getClassLoader().getUnnamedModule());
    }

    private static final AtomicBoolean THREAD_COUNT_RESTORED = new AtomicBoolean();

    private Nd4jFeatures() {}

    /**
     * Copies the features of the samples to a matrix, without the labels.
     *
     * @param data the samples
     * @return a new float32 matrix with one row per sample, which the caller may close
     */
    public static INDArray toMatrix(LabelledFeatures data) {
        return toMatrix(data.samples().stream().map(Sample::features).toList());
    }

    /**
     * Copies feature vectors to a matrix.
     *
     * @param vectors at least one vector, all in the same feature space
     * @return a new float32 matrix with one row per vector, which the caller may close
     * @throws IllegalArgumentException if {@code vectors} is empty or mixes feature spaces
     */
    public static INDArray toMatrix(List<FeatureVector> vectors) {
        Preconditions.checkArgument(!vectors.isEmpty(), "vectors is empty; expected at least one feature vector");
        FeatureSpace space = vectors.get(0).space();
        vectors.forEach(space::checkContains);
        restoreBlasThreadCount();
        INDArray matrix = Nd4j.createUninitialized(DataType.FLOAT, vectors.size(), space.length());
        long row = 0;
        for (FeatureVector vector : vectors) {
            try (INDArray values = Nd4j.createFromArray(vector.toArray())) {
                matrix.putRow(row++, values);
            }
        }
        return matrix;
    }

    /**
     * Copies the rows of a matrix to feature vectors.
     *
     * @param matrix a matrix or view of any numeric type, in C or Fortran order
     * @param space the feature space of the rows
     * @return one vector per row
     * @throws IllegalArgumentException if the column count differs from the length of {@code space}, or a value is not
     *     finite
     */
    public static List<FeatureVector> fromMatrix(INDArray matrix, FeatureSpace space) {
        Preconditions.checkArgument(
                matrix.rank() == 2 && matrix.size(1) == space.length(),
                "matrix has shape %s; expected two axes, with rows in the feature space %s",
                Arrays.toString(matrix.shape()),
                space);
        Preconditions.checkArgument(
                matrix.dataType().isNumerical(), "matrix has data type %s; expected a numeric type", matrix.dataType());
        restoreBlasThreadCount();
        List<FeatureVector> vectors = new ArrayList<>();
        try (INDArray values = Nd4j.createUninitialized(DataType.FLOAT, 1, space.length())) {
            for (long row = 0; row < matrix.size(0); row++) {
                values.assign(matrix.getRow(row, true));
                try {
                    vectors.add(FeatureVector.of(space, values.data().asFloat()));
                } catch (IllegalArgumentException e) {
                    throw new IllegalArgumentException("Row " + row + " of matrix: " + e.getMessage(), e);
                }
            }
        }
        return List.copyOf(vectors);
    }

    private static void restoreBlasThreadCount() {
        if (!THREAD_COUNT_RESTORED.get()) {
            NativeLibraryLoader.runOnLoaderThread(() -> Nd4j.factory().blas().setMaxThreads(1));
            THREAD_COUNT_RESTORED.set(true);
        }
    }
}
