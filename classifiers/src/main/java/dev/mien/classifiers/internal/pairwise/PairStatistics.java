package dev.mien.classifiers.internal.pairwise;

import dev.mien.core.internal.Preconditions;
import dev.mien.core.store.Codec;

/**
 * The cache key and cross-validation results of one trained pair.
 *
 * @param key a fingerprint of the pair's data and settings; equal keys imply equal results
 * @param accuracy the cross-validated balanced accuracy
 * @param corrections the held-out score minus the full-fit score, for the first label's faces and then the second's
 */
@SuppressWarnings("ArrayRecordComponent") // The array is neither exposed to users nor compared.
public record PairStatistics(String key, double accuracy, float[] corrections) {
    public static final Codec<PairStatistics> CODEC = Codec.of(
            "pair-record",
            PairStatistics.class,
            (statistics, out) -> out.text("key", statistics.key)
                    .number("accuracy", statistics.accuracy)
                    .floats("corrections", statistics.corrections),
            in -> new PairStatistics(
                    in.text("key"),
                    Preconditions.checkInRange("accuracy", in.number("accuracy"), 0, 1),
                    Preconditions.checkFinite("An element of corrections", in.floats("corrections"))));

    /** Returns a copy without the key and the corrections, which only incremental training uses. */
    PairStatistics withoutTrainingState() {
        return new PairStatistics("", accuracy, new float[0]);
    }
}
