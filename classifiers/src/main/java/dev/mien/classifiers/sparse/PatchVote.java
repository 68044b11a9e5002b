package dev.mien.classifiers.sparse;

import dev.mien.core.image.Box;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * The votes of one patch of a query face.
 *
 * @param box the bounding square of the patch, in pixels of the aligned face
 * @param fate whether the patch voted, or why it was excluded
 * @param votes the vote for each label that received one, in (0, 1]; the largest vote is 1
 */
public record PatchVote(Box box, Fate fate, Map<String, Double> votes) {
    /** The outcome of a patch. If several exclusion criteria apply, the first in this order is reported. */
    public enum Fate {
        /** The mask disables the patch's cell. */
        MASKED,
        /** All pixels of the patch are equal. This criterion is not in the paper. */
        FLAT,
        /** The patch's visual word is in the stop list, or the patch is an outlier far from every word. */
        STOPPED,
        /** No candidate gallery patch exceeds the similarity threshold. */
        UNMATCHED,
        /** The sparsity concentration index (SCI) of the patch's code does not exceed the threshold. */
        DIFFUSE,
        /** The patch voted. */
        VOTED
    }

    /** Copies {@code votes} into an unmodifiable map sorted by label. */
    public PatchVote {
        votes = Collections.unmodifiableMap(new TreeMap<>(votes));
    }
}
