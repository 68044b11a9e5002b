package dev.mien.applications.internal.geo.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mien.applications.geo.chance.Chance;
import dev.mien.testing.RandomArrays;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PermutationTestTest {
    @Test
    void pValueMatchesFisherExactTest() {
        List<Integer> groups = List.of(0, 0, 0, 0, 1, 1, 1, 1);
        List<float[]> rows = groups.stream().map(group -> new float[] {group}).toList();

        double mean = IntStream.range(0, 40)
                .mapToDouble(seed ->
                        PermutationTest.testBetweenGroups(groups, rows, seed).p())
                .average()
                .orElseThrow();

        assertThat(mean).isCloseTo(2.0 / 70, within(0.004));
    }

    @Test
    void pValueIsUniformUnderNullHypothesis() {
        Random random = new Random(1);
        List<Integer> groups = IntStream.range(0, 40).mapToObj(i -> i % 7 / 2).toList();

        double[] pValues = IntStream.range(0, 600)
                .mapToDouble(seed -> PermutationTest.testBetweenGroups(
                                groups, List.of(RandomArrays.generateRows(40, 2, random)), seed)
                        .p())
                .toArray();

        assertThat(Arrays.stream(pValues).filter(value -> value <= 0.05).count())
                .isBetween(15L, 45L);
        assertThat(Arrays.stream(pValues).filter(value -> value <= 0.5).count()).isBetween(260L, 340L);
    }

    @Test
    void nanStatisticYieldsPValueOfOne() {
        assertThat(PermutationTest.testStatistic(50, PermutationTest.DEFAULT_PERMUTATION_COUNT, 0, order -> Double.NaN)
                        .p())
                .isEqualTo(1);
    }

    @Test
    void fdrThresholdMatchesBenjaminiHochbergExample() {
        List<Chance> tests = DoubleStream.of(
                        0.0001, 0.0004, 0.0019, 0.0095, 0.0201, 0.0278, 0.0298, 0.0344, 0.0459, 0.324, 0.4262, 0.5719,
                        0.6528, 0.759, 1)
                .mapToObj(p -> new Chance(p, 1))
                .toList();

        assertThat(PermutationTest.computeFdrThreshold(tests, 0.05)).isEqualTo(0.0095);
    }
}
