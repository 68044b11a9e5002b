package dev.mien.classifiers.sparse;

import dev.mien.core.batch.Batch;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Learns a {@link FaceMask} by selecting the cells with the largest vote margin for the true label on held-out gallery
 * faces. This method is not in the ALSR paper.
 */
final class MaskLearner {
    static final int MAX_PROBE_COUNT = 300;

    /** The side of the box filter, in cells, that smooths the noisy per-cell margins. */
    private static final int SMOOTHING_WINDOW_SIZE = 3;

    private MaskLearner() {}

    /** Retains {@code fraction} of the cells enabled in the model's mask, or all of them if there is no probe. */
    static FaceMask learnMask(Alsr model, PatchGrid grid, List<Probe> probes, double fraction, Batch batch) {
        if (probes.isEmpty()) {
            return model.mask();
        }
        List<double[]> margins = batch.map("Learning the mask", probes, probe -> computeMargins(model, probe));
        double[] cellScores = IntStream.range(0, grid.cellCount())
                .mapToDouble(cell -> Arrays.stream(grid.findNeighborCells(cell, SMOOTHING_WINDOW_SIZE))
                        .filter(model.mask()::isEnabled)
                        .mapToDouble(neighbor -> margins.stream()
                                .mapToDouble(probeMargins -> probeMargins[neighbor])
                                .sum())
                        .average()
                        .orElse(0))
                .toArray();
        List<Integer> rankedCells = IntStream.range(0, grid.cellCount())
                .filter(model.mask()::isEnabled)
                .boxed()
                .sorted(Comparator.comparingDouble(cell -> -cellScores[cell]))
                .toList();
        Set<Integer> selectedCells =
                Set.copyOf(rankedCells.subList(0, (int) Math.max(1, Math.round(fraction * rankedCells.size()))));
        return FaceMask.of(grid.rowCount(), grid.columnCount(), selectedCells::contains);
    }

    private static double[] computeMargins(Alsr model, Probe probe) {
        return model.computePatchVotes(model.gallery.getFace(probe.faceIndex()), probe.faceFilter()).stream()
                .mapToDouble(result -> result.computeMargin(probe.labelIndex()))
                .toArray();
    }
}
