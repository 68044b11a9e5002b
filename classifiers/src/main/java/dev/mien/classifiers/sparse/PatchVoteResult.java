package dev.mien.classifiers.sparse;

import java.util.Arrays;
import java.util.List;

/** The outcome of one patch and its votes by label index. {@code votes} is empty if the patch did not vote. */
@SuppressWarnings("ArrayRecordComponent") // Package-private; the array is never exposed.
record PatchVoteResult(PatchVote.Fate fate, double[] votes) {
    static PatchVoteResult withoutVotes(PatchVote.Fate fate) {
        return new PatchVoteResult(fate, new double[0]);
    }

    /** Returns the vote total of each label over all patches. */
    static double[] sumVotes(List<PatchVoteResult> results, int labelCount) {
        double[] totals = new double[labelCount];
        for (PatchVoteResult result : results) {
            for (int label = 0; label < result.votes.length; label++) {
                totals[label] += result.votes[label];
            }
        }
        return totals;
    }

    /** Returns the vote for {@code label} minus the mean vote for the other labels, or 0 without votes. */
    double computeMargin(int label) {
        return fate == PatchVote.Fate.VOTED
                ? votes[label] - (Arrays.stream(votes).sum() - votes[label]) / (votes.length - 1)
                : 0;
    }
}
