package dev.mien.applications.internal.dataset;

import dev.mien.core.FeatureVector;
import dev.mien.core.internal.math.L2Normalizer;
import dev.mien.core.internal.math.MeanAccumulator;
import dev.mien.core.math.SparseVector;
import dev.mien.features.neural.FaceNetwork;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds near-duplicates among faces that have features but no pixels, such as the rows of a {@code .npy} file. It
 * substitutes for {@link NearDuplicateDetector}, and finds a mirrored copy if the features are nearly mirror-invariant.
 */
public final class FeatureDuplicateDetector {
    private static final int SKETCH_LENGTH = 128;

    /** With fewer dimensions, unrelated vectors reach {@link #MIN_COSINE}, so only exact duplicates are grouped. */
    private static final int MIN_LENGTH = 32;

    /** The threshold on the cosine similarity of the mean-centered descriptors. */
    private static final double MIN_COSINE = 0.9;

    /** A cluster with a larger fraction of the faces is a class that the features separate, not a set of copies. */
    private static final double MAX_CLUSTER_FRACTION = 0.1;

    private static final int MIN_CLUSTER_SIZE_LIMIT = 3;

    private FeatureDuplicateDetector() {}

    /** Returns at most 128 values: the identity channel if there is one, and otherwise a count sketch. */
    public static SparseVector computeDescriptor(FeatureVector features) {
        if (IdentityModel.findForSpace(features.space()).isPresent()) {
            return SparseVector.of(
                    features.channel(FaceNetwork.IDENTITY_CHANNEL).toArray());
        }
        SparseVector values = features.values();
        if (values.length() <= SKETCH_LENGTH) {
            return values;
        }
        float[] sketch = new float[SKETCH_LENGTH];
        for (int entry = 0; entry < values.nonZeroCount(); entry++) {
            long hash = (values.index(entry) + 1L) * 0x9e3779b97f4a7c15L;
            hash = (hash ^ (hash >>> 32)) * 0xbf58476d1ce4e5b9L;
            sketch[(int) (hash >>> 40) % SKETCH_LENGTH] +=
                    values.value(entry) / (hash < 0 ? -SKETCH_LENGTH : SKETCH_LENGTH);
        }
        return SparseVector.of(sketch);
    }

    /** Returns, for each descriptor, an image id that is equal for near-duplicates and independent of the order. */
    public static List<String> computeImageIds(List<SparseVector> descriptors) {
        int[] canonicalIndices = IntStream.range(0, descriptors.size()).toArray();
        if (!descriptors.isEmpty() && descriptors.get(0).length() >= MIN_LENGTH) {
            int[] clusters = AverageLinkage.findCanonicalIndices(centerAndNormalize(descriptors), MIN_COSINE);
            int[] sizes = new int[clusters.length];
            Arrays.stream(clusters).forEach(cluster -> sizes[cluster]++);
            double maxSize = Math.max(MIN_CLUSTER_SIZE_LIMIT, MAX_CLUSTER_FRACTION * clusters.length);
            Arrays.setAll(canonicalIndices, index -> sizes[clusters[index]] <= maxSize ? clusters[index] : index);
        }
        return NearDuplicateDetector.selectMinIds(descriptors, canonicalIndices);
    }

    private static float[][] centerAndNormalize(List<SparseVector> descriptors) {
        float[][] rows = descriptors.stream().map(SparseVector::toArray).toArray(float[][]::new);
        MeanAccumulator accumulator = new MeanAccumulator();
        Arrays.stream(SimilarPairSearch.sortByContent(rows)).forEach(index -> accumulator.add(rows[index]));
        float[] mean = accumulator.computeMean();
        Arrays.stream(rows).forEach(row -> L2Normalizer.normalizeInPlace(MeanAccumulator.subtract(row, mean, row)));
        return rows;
    }
}
