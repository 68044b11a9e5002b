package dev.mien.classifiers.ordinal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Discretizes regression targets by the average of equal-width and equal-frequency binning. Bins are narrow where the
 * density is high, and a long tail still gets several bins. Equal targets are always in the same bin.
 */
final class TargetBins {
    /** The number of evenly spaced quantiles that summarize a bin, including its minimum and maximum. */
    private static final int QUANTILES_PER_BIN = 5;

    private final double[] sorted;
    private final int[] starts;

    /** Creates between 2 and {@code maxBinCount} bins. {@code targets} must contain at least two distinct values. */
    TargetBins(double[] targets, int maxBinCount) {
        this.sorted = Arrays.stream(targets).sorted().toArray();
        int minBinSize = Math.max(2, sorted.length / maxBinCount / 8);
        List<Integer> cuts = new ArrayList<>(List.of(0));
        for (int i = minBinSize; i <= sorted.length - minBinSize; i++) {
            int start = cuts.get(cuts.size() - 1);
            if (sorted[i] > sorted[i - 1]
                    && i - start >= minBinSize
                    && computeBlendedPosition(i) - computeBlendedPosition(start) >= 1.0 / maxBinCount
                    && cuts.size() < maxBinCount) {
                cuts.add(i);
            }
        }
        if (cuts.size() == 1) {
            cuts.add(IntStream.range(1, sorted.length)
                    .filter(i -> sorted[i] > sorted[i - 1])
                    .boxed()
                    .min(Comparator.comparingInt(i -> Math.abs(2 * i - sorted.length)))
                    .orElseThrow());
        }
        this.starts = cuts.stream().mapToInt(cut -> cut).toArray();
    }

    int binCount() {
        return starts.length;
    }

    /** Returns the index of the bin that contains {@code target}. */
    int findBin(double target) {
        int bin = 0;
        while (bin + 1 < starts.length && sorted[starts[bin + 1]] <= target) {
            bin++;
        }
        return bin;
    }

    /** Returns the within-bin quantiles, concatenated in bin order. */
    double[] computeQuantiles() {
        double[] quantiles = new double[binCount() * QUANTILES_PER_BIN];
        for (int bin = 0; bin < binCount(); bin++) {
            int last = (bin + 1 < starts.length ? starts[bin + 1] : sorted.length) - 1;
            for (int quantile = 0; quantile < QUANTILES_PER_BIN; quantile++) {
                quantiles[bin * QUANTILES_PER_BIN + quantile] =
                        sorted[starts[bin] + (last - starts[bin]) * quantile / (QUANTILES_PER_BIN - 1)];
            }
        }
        return quantiles;
    }

    private double computeBlendedPosition(int i) {
        return ((double) i / sorted.length + (sorted[i] - sorted[0]) / (sorted[sorted.length - 1] - sorted[0])) / 2;
    }
}
