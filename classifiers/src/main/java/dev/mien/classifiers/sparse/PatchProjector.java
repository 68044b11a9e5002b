package dev.mien.classifiers.sparse;

import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.math.L2Normalizer;
import dev.mien.core.internal.math.NativeMatrix;
import dev.mien.core.math.Pca;
import dev.mien.core.store.Codec;
import java.util.Arrays;
import java.util.List;

/**
 * Projects a patch to a low-dimensional vector for shortlisting. It subtracts the patch mean and whitens the leading
 * principal components. The dot product of two projections therefore measures the similarity of fine detail, which is
 * what matching pursuit fits after its first few steps.
 */
final class PatchProjector {
    static final Codec<PatchProjector> CODEC = Codec.of(
            "alsr-sketcher",
            PatchProjector.class,
            (projector, out) -> out.rows("directions", projector.directions.toRows()),
            in -> new PatchProjector(in.rows("directions")));

    private static final int MAX_DIMENSION = 48;
    private static final int TRAINING_PATCH_COUNT = 10_000;

    /** The fraction of the largest variance that is added to each, so that whitening does not amplify noise. */
    private static final double VARIANCE_REGULARIZATION = 1e-3;

    private final NativeMatrix directions;

    private PatchProjector(float[][] directions) {
        Preconditions.checkInRange("directions.length", directions.length, 1, MAX_DIMENSION);
        Preconditions.checkArgument(
                Arrays.stream(directions).allMatch(row -> Float.isFinite(LabeledDictionary.dot(row, row))),
                "directions contains a row with a non-finite norm; expected finite values");
        this.directions = NativeMatrix.of(directions);
    }

    static PatchProjector fit(PatchGrid grid, Gallery gallery, long seed) {
        List<float[]> patches = Arrays.stream(grid.samplePatches(gallery, TRAINING_PATCH_COUNT, seed))
                .map(patch -> L2Normalizer.normalizeInPlace(subtractMean(patch)))
                .toList();
        Pca pca = Pca.fit(patches, Math.min(MAX_DIMENSION, grid.patchLength() - 1));
        double[] variances = pca.variances();
        float[][] directions = pca.components();
        for (int k = 0; k < directions.length; k++) {
            LabeledDictionary.scale(
                    subtractMean(directions[k]),
                    1 / Math.sqrt(variances[k] + VARIANCE_REGULARIZATION * variances[0] + 1e-9));
        }
        return new PatchProjector(directions);
    }

    private static float[] subtractMean(float[] values) {
        double sum = 0;
        for (float value : values) {
            sum += value;
        }
        float mean = (float) (sum / values.length);
        for (int i = 0; i < values.length; i++) {
            values[i] -= mean;
        }
        return values;
    }

    int dimension() {
        return directions.rowCount();
    }

    int patchLength() {
        return directions.columnCount();
    }

    /** Returns the L2-normalized projection of {@code patch}. */
    float[] project(float[] patch) {
        float[] projection = new float[dimension()];
        directions.dotRows(patch, projection);
        return L2Normalizer.normalizeInPlace(projection);
    }

    /** Projects each row of {@code patches} to a column of the result, the fastest layout for OpenBLAS to read. */
    NativeMatrix project(NativeMatrix patches) {
        float[][] projections = patches.times(directions.transposed()).toRows();
        float[][] columns = new float[dimension()][projections.length];
        for (int patch = 0; patch < projections.length; patch++) {
            float[] projection = L2Normalizer.normalizeInPlace(projections[patch]);
            for (int k = 0; k < projection.length; k++) {
                columns[k][patch] = projection[k];
            }
        }
        return NativeMatrix.of(columns);
    }
}
