package dev.mien.classifiers.sparse;

import dev.mien.core.Ranking;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The detailed output of a {@link SparseRepClassifier} for one face.
 *
 * @param ranking the label probabilities; {@linkplain Ranking#isUnknown() unknown} if the face is rejected as an
 *     impostor or all contributions are zero
 * @param contributions the contribution of each label: the sum of absolute coefficients for SRC, and the sum of patch
 *     votes for ALSR
 * @param concentration the sparsity concentration index (SCI) of the contributions, from 0 if all are equal to 1 if
 *     only one is nonzero
 */
public record Examination(Ranking ranking, Map<String, Double> contributions, double concentration) {
    /** Copies {@code contributions} into an unmodifiable map sorted by label. */
    public Examination {
        contributions = Collections.unmodifiableMap(new TreeMap<>(contributions));
    }

    /** {@return the top-ranked label regardless of its probability, or empty if the ranking is unknown} */
    public Optional<String> answer() {
        return ranking.bestIfAtLeast(0);
    }
}
