package dev.mien.classifiers.sparse;

import dev.mien.core.internal.Preconditions;
import dev.mien.core.store.Codec;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Converts the class contributions of a patch's sparse code to votes.
 *
 * @param sciThreshold the sparsity concentration index that a patch must exceed to vote
 * @param contributionThreshold the fraction of the largest contribution that a label must exceed to receive a vote
 * @param majority whether a patch casts a single vote, for the label with the minimum residual
 */
record VotingRule(double sciThreshold, double contributionThreshold, boolean majority) {
    static final Codec<VotingRule> CODEC = Codec.of(
            "alsr-voting",
            VotingRule.class,
            (rule, out) -> out.number("concentration", rule.sciThreshold)
                    .number("cut", rule.contributionThreshold)
                    .integer("majority", rule.majority ? 1 : 0),
            in -> new VotingRule(in.number("concentration"), in.number("cut"), in.integer("majority") != 0));

    VotingRule {
        Preconditions.checkInRange("sciThreshold", sciThreshold, 0, 0.99);
        Preconditions.checkInRange("contributionThreshold", contributionThreshold, 0, 0.99);
    }

    /** Computes the votes of one patch. {@code residuals} is evaluated only for majority voting. */
    PatchVoteResult computeVotes(double[] contributions, int candidateLabelCount, Supplier<double[]> residuals) {
        if (ClassScores.computeSci(contributions, candidateLabelCount) <= sciThreshold) {
            return PatchVoteResult.withoutVotes(PatchVote.Fate.DIFFUSE);
        }
        return new PatchVoteResult(
                PatchVote.Fate.VOTED,
                majority ? voteForMinResidual(residuals.get()) : normalizeContributions(contributions));
    }

    private double[] normalizeContributions(double[] contributions) {
        double max = Arrays.stream(contributions).max().orElseThrow();
        double[] votes = new double[contributions.length];
        for (int label = 0; label < votes.length; label++) {
            double ratio = contributions[label] / max;
            votes[label] = ratio > contributionThreshold ? ratio : 0;
        }
        return votes;
    }

    private static double[] voteForMinResidual(double[] residuals) {
        double[] votes = new double[residuals.length];
        votes[IntStream.range(0, votes.length).reduce(0, (a, b) -> residuals[b] < residuals[a] ? b : a)] = 1;
        return votes;
    }

    /** Returns the text that model files store in their provenance, which must remain stable. */
    @Override
    public String toString() {
        return "Voting[concentration=" + sciThreshold + ", cut=" + contributionThreshold + ", majority=" + majority
                + "]";
    }
}
