package dev.mien.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class EstimateTest {
    @Test
    void computesQuantilesOfUniformDistribution() {
        Estimate uniform = Estimate.of(new double[] {10, 30}, new double[] {0, 1});

        assertThat(uniform.value()).isEqualTo(20);
        assertThat(uniform.interval(0.5)).isEqualTo(new Interval(15, 25));
        assertThat(uniform.interval(1)).isEqualTo(new Interval(10, 30));
        assertThat(DoubleStream.of(0, 12, 99).map(uniform::probabilityBelow)).containsExactly(0.0, 0.1, 1.0);
    }

    @Test
    void repeatedPointRepresentsPointMass() {
        Estimate pointMassAtOne = Estimate.of(new double[] {1, 1, 5}, new double[] {0, 0.96, 1});

        assertThat(pointMassAtOne.interval(0.9)).isEqualTo(new Interval(1, 1));
        assertThat(pointMassAtOne.quantile(0.98)).isCloseTo(3, within(1e-9));
    }

    @Test
    void rejectsInvalidDistributionAndLevel() {
        assertThatThrownBy(() -> Estimate.of(new double[] {2, 1}, new double[] {0, 1}))
                .hasMessageContaining("non-decreasing");
        assertThatThrownBy(() ->
                        Estimate.of(new double[] {1, 2}, new double[] {0, 1}).interval(90))
                .hasMessageContaining("level is 90");
    }
}
