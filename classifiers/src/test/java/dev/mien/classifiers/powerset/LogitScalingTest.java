package dev.mien.classifiers.powerset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogitScalingTest {
    /** With two distinct score vectors, the maximum-likelihood odds are the empirical odds: 1:9 and 3:2. */
    @ParameterizedTest
    @ValueSource(floats = {1e-3f, 1, 1e4f})
    void recoversEmpiricalOddsAtAnyScoreScale(float scale) {
        float[] low = {0, -scale};
        float[] high = {0, 2 * scale};
        List<ScoredSample> samples = Stream.of(
                        Collections.nCopies(1800, new ScoredSample(low, 0)),
                        Collections.nCopies(200, new ScoredSample(low, 1)),
                        Collections.nCopies(400, new ScoredSample(high, 0)),
                        Collections.nCopies(600, new ScoredSample(high, 1)))
                .flatMap(List::stream)
                .toList();

        LogitScaling scaling = LogitScaling.fit(samples, new double[] {2200 / 3000.0, 800 / 3000.0});

        assertThat(scaling.computeLogits(low)[1] - scaling.computeLogits(low)[0])
                .isCloseTo(Math.log(1 / 9.0), within(0.03));
        assertThat(scaling.computeLogits(high)[1] - scaling.computeLogits(high)[0])
                .isCloseTo(Math.log(1.5), within(0.03));
    }

    @Test
    void absentClassDoesNotAffectOddsOfOtherClasses() {
        float[] scores = {5, 5, ClassScorer.ABSENT};
        List<ScoredSample> samples = Stream.of(
                        Collections.nCopies(750, new ScoredSample(scores, 0)),
                        Collections.nCopies(250, new ScoredSample(scores, 1)))
                .flatMap(List::stream)
                .toList();

        double[] logits =
                LogitScaling.fit(samples, new double[] {0.4, 0.4, 0.2}).computeLogits(scores);

        assertThat(logits[0] - logits[1]).isCloseTo(Math.log(3), within(0.03));
        assertThat(logits[2]).isEqualTo(Double.NEGATIVE_INFINITY);
    }

    @Test
    void emptySampleYieldsLogPriors() {
        assertThat(LogitScaling.fit(List.of(), new double[] {0.25, 0.75}).computeLogits(new float[] {1, 0}))
                .containsExactly(new double[] {Math.log(0.25), Math.log(0.75)}, within(1e-6));
    }
}
