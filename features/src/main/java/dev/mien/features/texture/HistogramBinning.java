package dev.mien.features.texture;

import dev.mien.features.extract.Trace;

/** The weighted votes of an image's pixels for the bins of concatenated per-cell histograms. */
@FunctionalInterface
interface HistogramBinning {
    /** A consumer of votes. */
    @FunctionalInterface
    interface VoteConsumer {
        void accept(int x, int y, int bin, float weight);
    }

    /** Passes every vote to {@code consumer}. Repeated calls must produce the same votes. */
    void castVotes(VoteConsumer consumer);

    /**
     * Distributes each bin's attribution over its pixels in proportion to their vote weights. The attribution of an
     * empty bin is distributed uniformly over all votes in its cell, including those of weight zero.
     */
    default void trace(float[] attributions, int binsPerCell, Trace trace) {
        double[] totals = new double[attributions.length];
        int[] votesInCell = new int[attributions.length / binsPerCell];
        castVotes((x, y, bin, weight) -> {
            totals[bin] += weight;
            votesInCell[bin / binsPerCell]++;
        });
        double[] unassigned = new double[votesInCell.length];
        for (int bin = 0; bin < attributions.length; bin++) {
            unassigned[bin / binsPerCell] += totals[bin] > 0 ? 0 : attributions[bin];
        }
        castVotes((x, y, bin, weight) -> {
            int cell = bin / binsPerCell;
            double proportional = weight > 0 ? attributions[bin] * (weight / totals[bin]) : 0;
            trace.add(x, y, proportional + unassigned[cell] / votesInCell[cell]);
        });
    }
}
