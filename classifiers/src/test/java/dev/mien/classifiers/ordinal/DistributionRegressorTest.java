package dev.mien.classifiers.ordinal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.mien.core.Estimate;
import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.store.Provenance;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The integers 0, 1 and 2 cover the intervals [0, 0.5], [0.5, 1.5] and [1.5, 2]. */
class DistributionRegressorTest {
    private static final FeatureSpace SPACE = new FeatureSpace("test", List.of(1, 3));
    private static final float[][] IDENTITY = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

    /** Its second channel encodes the probabilities 0.36, 0.64 and 0. */
    private static final FeatureVector FEATURES = FeatureVector.of(SPACE, 9, 0.6f, 0.8f, 0);

    private static final double MEDIAN = 0.5 + (0.5 - 0.36) / 0.64;

    private static DistributionRegressor createRegressor(int channel, float[]... transitions) {
        return DistributionRegressor.of(SPACE, channel, transitions, Provenance.of(Map.of(), Map.of(), ""));
    }

    @Test
    void identityTransitionsKeepPredictedDistribution() {
        Estimate estimate = createRegressor(1, IDENTITY).estimate(FEATURES);

        assertThat(estimate.value()).isCloseTo(MEDIAN, within(1e-6));
        assertThat(estimate.interval(0.64).low()).isCloseTo(0.25, within(1e-6));
        assertThat(estimate.interval(0.64).high()).isCloseTo(1.5 - 0.18 / 0.64, within(1e-6));
    }

    /** The recalibrated weights are 0.36 * (1, 1, 0) + 0.64 * (0, 1, 2) = (0.36, 1, 1.28), which sum to 2.64. */
    @Test
    void transitionsChangeQuantilesButNotValue() {
        Estimate estimate = createRegressor(1, new float[][] {{1, 1, 0}, {0, 1, 2}, {5, 0, 0}})
                .estimate(FEATURES);

        assertThat(estimate.value()).isCloseTo(MEDIAN, within(1e-6));
        assertThat(estimate.probabilityBelow(0.5)).isCloseTo(0.36 / 2.64, within(1e-6));
        assertThat(estimate.quantile(2 / 2.64)).isCloseTo(1.75, within(1e-6));
    }

    @Test
    void zeroChannelGivesUniformDistribution() {
        Estimate estimate = createRegressor(1, IDENTITY).estimate(FeatureVector.of(SPACE, 9, 0, 0, 0));

        assertThat(estimate.value()).isCloseTo(1, within(1e-6));
        assertThat(estimate.probabilityBelow(0.5)).isCloseTo(1.0 / 3, within(1e-6));
    }

    @Test
    void copiesTransitions() {
        float[] row = {1, 0, 0};
        DistributionRegressor regressor = createRegressor(1, row, IDENTITY[1], IDENTITY[2]);

        row[2] = 5;

        assertThat(regressor.estimate(FEATURES))
                .isEqualTo(createRegressor(1, IDENTITY).estimate(FEATURES));
    }

    @Test
    void rejectsInvalidArguments() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> createRegressor(2, IDENTITY))
                .withMessageContaining("channel");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> createRegressor(0, IDENTITY))
                .withMessageContaining("transitions.length");
        for (float[] row : new float[][] {{1, 0}, {2, -1, 0}, {0, 0, 0}, {1, Float.NaN, 0}}) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> createRegressor(1, IDENTITY[0], row, IDENTITY[2]))
                    .withMessageContaining("transitions[i]");
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> createRegressor(1, IDENTITY)
                        .estimate(FeatureVector.of(FeatureSpace.of("other", 1, 4), new float[4])))
                .withMessageContaining("another pipeline");
    }
}
