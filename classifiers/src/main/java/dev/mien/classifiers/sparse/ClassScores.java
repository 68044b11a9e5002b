package dev.mien.classifiers.sparse;

import java.util.Arrays;

/**
 * The per-label results of coding one query face.
 *
 * @param contributions the non-negative contribution of each label, from which the SCI is computed
 * @param scores the uncalibrated logit of each label
 * @param candidateLabelCount the number of labels that had at least one face in the dictionary
 */
@SuppressWarnings("ArrayRecordComponent") // Package-private; the arrays are never exposed.
record ClassScores(double[] contributions, double[] scores, int candidateLabelCount) {
    /** Returns the sparsity concentration index {@code (k max(s) / sum(s) - 1) / (k - 1)}, or 0 if the sum is 0. */
    static double computeSci(double[] contributions, int candidateLabelCount) {
        double max = 0;
        double sum = 0;
        for (double contribution : contributions) {
            max = Math.max(max, contribution);
            sum += contribution;
        }
        return sum == 0 ? 0 : Math.max(0, (candidateLabelCount * (max / sum) - 1) / (candidateLabelCount - 1));
    }

    double computeSci() {
        return computeSci(contributions, candidateLabelCount);
    }

    boolean isEmpty() {
        return Arrays.stream(contributions).allMatch(contribution -> contribution == 0);
    }
}
