package dev.mien.classifiers.sparse;

import dev.mien.core.batch.Batch;
import dev.mien.core.internal.Preconditions;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;

/**
 * Fits the SCI threshold of open-set rejection as an order statistic of the impostors' SCI. By exchangeability, a new
 * impostor exceeds the m-th highest of n values with probability {@code m / (n + 1)}.
 */
final class ThresholdFitter {
    /** The expected number of false accepts among the gallery faces that are sampled as impostors. */
    private static final int TARGET_FALSE_ACCEPT_COUNT = 20;

    /** Without the impostor's own label, the SCI needs two others. */
    private static final int MIN_LABEL_COUNT = 3;

    /** A quantized face, and the filter of the gallery faces over which it is coded. */
    @SuppressWarnings("ArrayRecordComponent") // Private; the array is never modified or compared.
    private record Impostor(short[] face, IntPredicate faceFilter) {}

    private final List<Impostor> impostors;
    private final int rank;

    /**
     * Checks that the rate is attainable with this many impostors, without coding any.
     *
     * @param realImpostors quantized faces; if empty, gallery faces are coded without their own label instead
     */
    ThresholdFitter(Gallery gallery, double falseAcceptRate, List<short[]> realImpostors) {
        GalleryModel.checkFalseAcceptRate(falseAcceptRate);
        this.impostors = realImpostors.isEmpty()
                ? simulateImpostors(gallery, falseAcceptRate)
                : realImpostors.stream()
                        .map(face -> new Impostor(face, GalleryModel.ALL_FACES))
                        .toList();
        this.rank = computeRank(falseAcceptRate, impostors.size());
        Preconditions.checkArgument(
                rank > 0,
                "falseAcceptRate %s requires at least %.0f faces; got %d. Add faces, or call rejectingStrangers with a"
                        + " higher falseAcceptRate",
                falseAcceptRate,
                Math.ceil(1 / falseAcceptRate - 1 - 1e-9),
                impostors.size());
    }

    /** Returns whether there are enough labels and impostors for the constructor. */
    static boolean isAttainable(Gallery gallery, double falseAcceptRate, List<short[]> realImpostors) {
        return realImpostors.isEmpty()
                ? gallery.labels().size() >= MIN_LABEL_COUNT && computeRank(falseAcceptRate, gallery.size()) > 0
                : computeRank(falseAcceptRate, realImpostors.size()) > 0;
    }

    private static int computeRank(double falseAcceptRate, int impostorCount) {
        return Math.min(impostorCount, (int) (falseAcceptRate * (impostorCount + 1) + 1e-9));
    }

    private static List<Impostor> simulateImpostors(Gallery gallery, double falseAcceptRate) {
        Preconditions.checkArgument(
                gallery.labels().size() >= MIN_LABEL_COUNT,
                "gallery has %d labels; expected at least 3 to simulate impostors. Add a label, or call"
                        + " rejectingStrangers(falseAcceptRate, impostors, batch) on the model",
                gallery.labels().size());
        return gallery.shuffleIndices(0)
                .limit((long) Math.ceil(TARGET_FALSE_ACCEPT_COUNT / falseAcceptRate))
                .mapToObj(face -> new Impostor(
                        gallery.getFace(face),
                        other -> gallery.getLabelIndex(other) != gallery.getLabelIndex(face)
                                && !gallery.areDuplicates(face, other)))
                .toList();
    }

    /** Codes the impostors with {@code scorer}, and returns the threshold. A threshold of 1 rejects every face. */
    double fitThreshold(BiFunction<short[], IntPredicate, ClassScores> scorer, Batch batch) {
        List<Double> sciValues = batch.map(
                "Scoring impostors",
                impostors,
                impostor -> scorer.apply(impostor.face, impostor.faceFilter).computeSci());
        return sciValues.stream().sorted(Comparator.reverseOrder()).toList().get(rank - 1);
    }
}
