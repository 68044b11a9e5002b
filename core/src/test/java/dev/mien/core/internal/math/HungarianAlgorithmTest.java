package dev.mien.core.internal.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mien.core.internal.Seeds;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class HungarianAlgorithmTest {
    private static double[][] generateWeights(int rowCount, int columnCount, long seed, boolean ties) {
        Random random = new Random(seed);
        double[][] weights = new double[rowCount][columnCount];
        for (double[] row : weights) {
            Arrays.setAll(row, column -> ties ? random.nextInt(4) - 1 : 1 + 2 * random.nextGaussian());
        }
        return weights;
    }

    /** Enumerates all matchings, each as the column of every row, or -1 if it is unmatched. */
    private static Stream<int[]> enumerateMatchings(int rowCount, int columnCount) {
        return rowCount == 0
                ? Stream.of(new int[0])
                : enumerateMatchings(rowCount - 1, columnCount)
                        .flatMap(prefix -> IntStream.range(-1, columnCount)
                                .filter(column -> column < 0
                                        || Arrays.stream(prefix).noneMatch(usedColumn -> usedColumn == column))
                                .mapToObj(column -> IntStream.concat(Arrays.stream(prefix), IntStream.of(column))
                                        .toArray()));
    }

    private static double computeTotalWeight(double[][] weights, int[] matching) {
        return IntStream.range(0, matching.length)
                .filter(row -> matching[row] >= 0)
                .mapToDouble(row -> weights[row][matching[row]])
                .sum();
    }

    @Property(seed = "1", tries = 200)
    void agreesWithBruteForce(
            @ForAll @IntRange(max = 5) int rowCount,
            @ForAll @IntRange(max = 5) int columnCount,
            @ForAll long seed,
            @ForAll boolean ties) {
        double[][] weights = generateWeights(rowCount, columnCount, seed, ties);
        List<int[]> matchings = enumerateMatchings(rowCount, columnCount).toList();
        double total = matchings.stream()
                .mapToDouble(matching -> Math.exp(computeTotalWeight(weights, matching)))
                .sum();
        double[][] expected = new double[rowCount][columnCount];
        matchings.forEach(matching -> IntStream.range(0, rowCount)
                .filter(row -> matching[row] >= 0)
                .forEach(row ->
                        expected[row][matching[row]] += Math.exp(computeTotalWeight(weights, matching)) / total));

        int[] best = HungarianAlgorithm.findMaxWeightMatching(weights);
        double[][] marginals = MatchingMarginals.computeMarginals(weights);

        assertThat(matchings).contains(best);
        assertThat(computeTotalWeight(weights, best))
                .isCloseTo(
                        matchings.stream()
                                .mapToDouble(matching -> computeTotalWeight(weights, matching))
                                .max()
                                .orElseThrow(),
                        within(1e-9));
        for (int row = 0; row < rowCount; row++) {
            assertThat(marginals[row]).containsExactly(expected[row], within(1e-9));
        }
    }

    /** By the rearrangement inequality, a sum of products is maximal when both factors are sorted the same way. */
    @Test
    void largeMatchingSatisfiesRearrangementInequality() {
        int[] shuffled = IntStream.range(0, 200).toArray();
        Seeds.shuffle(shuffled, 200, new Random(1));
        double[][] products = Arrays.stream(shuffled)
                .mapToObj(row -> IntStream.range(0, 200)
                        .mapToDouble(column -> (row + 1.0) * (column + 1))
                        .toArray())
                .toArray(double[][]::new);

        assertThat(HungarianAlgorithm.findMaxWeightMatching(products)).containsExactly(shuffled);
    }

    @Test
    void beliefPropagationApproximatesExactMarginals() {
        double[][] weights = generateWeights(10, 10, 1, false);
        double[][] paddedWeights = new double[11][11];
        for (int row = 0; row < 11; row++) {
            Arrays.fill(paddedWeights[row], -99);
            System.arraycopy(weights[row % 10], 0, paddedWeights[row], 0, row < 10 ? 10 : 0);
        }

        for (int row = 0; row < 10; row++) {
            assertThat(Arrays.copyOf(MatchingMarginals.computeMarginals(paddedWeights)[row], 10))
                    .containsExactly(MatchingMarginals.computeMarginals(weights)[row], within(0.12));
        }
    }
}
