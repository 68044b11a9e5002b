package dev.mien.classifiers.forest;

import dev.mien.classifiers.LabelledFeatures;
import dev.mien.core.batch.Batch;
import dev.mien.core.math.SparseVector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The values of one feature for all training samples, discretized into at most 256 quantile bins. */
final class BinnedFeature {
    static final int MAX_BIN_COUNT = 256;

    private static final int FEATURES_PER_TASK = 64;

    private final float[] binEdges;
    private final byte[] bins;

    private BinnedFeature(float[] values) {
        this.binEdges = computeBinEdges(values);
        this.bins = new byte[values.length];
        for (int sample = 0; sample < values.length; sample++) {
            int searchResult = Arrays.binarySearch(binEdges, values[sample]);
            bins[sample] = (byte) (searchResult >= 0 ? searchResult : -searchResult - 1);
        }
    }

    static List<BinnedFeature> binAll(LabelledFeatures data, Batch batch) {
        int featureCount = data.space().length();
        List<Integer> starts = IntStream.iterate(0, i -> i < featureCount, i -> i + FEATURES_PER_TASK)
                .boxed()
                .toList();
        return batch
                .map(
                        "Binning features",
                        starts,
                        start -> binRange(data, start, Math.min(featureCount, start + FEATURES_PER_TASK)))
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    private static List<BinnedFeature> binRange(LabelledFeatures data, int start, int end) {
        float[][] columns = new float[end - start][data.size()];
        for (int sample = 0; sample < data.size(); sample++) {
            SparseVector slice = data.samples().get(sample).features().values().slice(start, end);
            for (int n = 0; n < slice.nonZeroCount(); n++) {
                columns[slice.index(n)][sample] = slice.value(n);
            }
        }
        return Arrays.stream(columns).map(BinnedFeature::new).toList();
    }

    /** Returns midpoints between adjacent sorted values, with at least 1/256 of the samples between two edges. */
    private static float[] computeBinEdges(float[] values) {
        float[] sorted = values.clone();
        Arrays.sort(sorted);
        float[] binEdges = new float[MAX_BIN_COUNT - 1];
        int edgeCount = 0;
        int stride = (sorted.length + MAX_BIN_COUNT - 1) / MAX_BIN_COUNT;
        for (int i = 1, next = stride; i < sorted.length && edgeCount < binEdges.length; i++) {
            if (i >= next && sorted[i] > sorted[i - 1]) {
                float midpoint = sorted[i - 1] / 2 + sorted[i] / 2;
                binEdges[edgeCount++] = midpoint < sorted[i] ? midpoint : sorted[i - 1];
                next = i + stride;
            }
        }
        return Arrays.copyOf(binEdges, edgeCount);
    }

    int getBin(int sample) {
        return Byte.toUnsignedInt(bins[sample]);
    }

    /** Returns the inclusive upper bound of the values in {@code bin}. */
    float getUpperEdge(int bin) {
        return binEdges[bin];
    }
}
