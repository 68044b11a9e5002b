package dev.mien.classifiers.sparse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class VotingRuleTest {
    /** Patches 2, 3, 7, 8 and 10 of the worked example in Mery and Banerjee's slides. */
    private static final double[][] PUBLISHED_CONTRIBUTIONS = {
        {0.1, 0.3, 0.2, 0.1}, {0.1, 0.4, 0, 0}, {0.1, 0.6, 0.1, 0.2}, {0, 0.1, 0.3, 0}, {0.1, 0.5, 0.2, 0.1}
    };

    @Test
    void voteTotalsMatchPublishedExample() {
        VotingRule rule = new VotingRule(0.25, 0.2, false);

        List<PatchVoteResult> results = Arrays.stream(PUBLISHED_CONTRIBUTIONS)
                .map(row -> rule.computeVotes(row, 4, () -> row))
                .toList();

        assertThat(results.get(0).fate()).isEqualTo(PatchVote.Fate.DIFFUSE);
        assertThat(results.get(2).votes()).containsExactly(new double[] {0, 1, 0, 0.33}, within(0.005));
        assertThat(PatchVoteResult.sumVotes(results, 4))
                .containsExactly(new double[] {0.25, 3.33, 1.4, 0.33}, within(0.005));
    }

    @Test
    void sciMatchesFormulaAndBoundaryValues() {
        assertThat(Arrays.stream(PUBLISHED_CONTRIBUTIONS)
                        .mapToDouble(row -> ClassScores.computeSci(row, 4))
                        .toArray())
                .containsExactly(new double[] {5.0 / 21, 11.0 / 15, 7.0 / 15, 2.0 / 3, 11.0 / 27}, within(1e-12));
        assertThat(ClassScores.computeSci(new double[] {2, 2, 2}, 3)).isZero();
        assertThat(ClassScores.computeSci(new double[] {0, 5, 0}, 3)).isOne();
        assertThat(ClassScores.computeSci(new double[3], 3)).isZero();
    }

    @Test
    void majorityVoteSelectsMinimumResidual() {
        PatchVoteResult result = new VotingRule(0.1, 0.1, true)
                .computeVotes(PUBLISHED_CONTRIBUTIONS[2], 4, () -> new double[] {0.9, 0.5, 0.4, 0.8});

        assertThat(result.votes()).containsExactly(0, 0, 1, 0);
    }

    @Test
    void stopListSelectsMostAndLeastFrequentWords() {
        int[] documentFrequencies = {5, 90, 1, 40, 2, 60, 70, 30, 20, 10};

        assertThat(StopList.selectStopWords(documentFrequencies, new StopList.Settings(10, 0.1, 0.2, 0)))
                .containsOnly(1, 2, 4);
    }
}
