package dev.mien.classifiers.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mien.classifiers.Prior;
import dev.mien.core.Ranking;
import dev.mien.testing.RandomArrays;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CalibrationTest {
    /** With unit Gaussian noise and the true label's score shifted by d, the true logits are d times the scores. */
    @Test
    void recoversTruePosteriorDespiteScaleBiasAndClassImbalance() {
        Random random = new Random(1);
        int[] labels = IntStream.range(0, 12_000).map(i -> Math.min(i % 10, 4)).toArray();
        float[][] scores = RandomArrays.generateRows(labels.length, 5, random);
        for (int faceIndex = 0; faceIndex < labels.length; faceIndex++) {
            scores[faceIndex][labels[faceIndex]] += 1.5f;
            scores[faceIndex] = applyScaleAndBias(scores[faceIndex]);
        }
        Calibration calibration = Calibration.fit(scores, List.of(), labels, Prior.EQUAL);
        assertThat(Ranking.softmax(calibration.computeLogits(applyScaleAndBias(new float[] {1, 0, -1, 0.5f, 0}))))
                .containsExactly(Ranking.softmax(new double[] {1.5, 0, -1.5, 0.75, 0}), within(0.025));
    }

    /** The labels are unit-variance Gaussians at -1, 0 and 2 on one axis, and the margins are pure noise. */
    @Test
    void sharedAxisYieldsBayesPosterior() {
        Random random = new Random(2);
        double[] means = {-1, 0, 2};
        int[] labels = IntStream.range(0, 9000).map(i -> i % 3).toArray();
        double[] axis = Arrays.stream(labels)
                .mapToDouble(label -> 5 + means[label] + random.nextGaussian())
                .toArray();
        Calibration calibration = Calibration.fit(
                RandomArrays.generateRows(labels.length, 3, random), List.of(axis), labels, Prior.EQUAL);
        assertThat(Ranking.softmax(calibration.computeLogits(new float[] {0, 0, 0, 5.5f})))
                .containsExactly(
                        Ranking.softmax(Arrays.stream(means)
                                .map(mean -> -Math.pow(0.5 - mean, 2) / 2)
                                .toArray()),
                        within(0.02));
    }

    @Test
    void labelSmoothingBoundsConfidenceOnSeparableScores() {
        float[][] scores = IntStream.range(0, 20)
                .mapToObj(i -> new float[] {1 - i % 2, i % 2})
                .toArray(float[][]::new);
        Calibration calibration = Calibration.fit(
                scores, List.of(), IntStream.range(0, 20).map(i -> i % 2).toArray(), Prior.EQUAL);
        assertThat(Ranking.softmax(calibration.computeLogits(scores[0]))[0]).isBetween(0.85, 11 / 12.0);
    }

    @Test
    void invertedOrConstantScoresYieldUniformProbabilitiesAndPreserveOrder() {
        int[] labels = {0, 1, 0, 1};
        float[][] inverted = {{0, 1}, {1, 0}, {0, 1}, {1, 0}};
        assertThat(Ranking.softmax(Calibration.fitTemperature(inverted, labels).computeLogits(new float[] {1, 0}))[0])
                .isStrictlyBetween(0.5, 0.51);
        assertThat(Ranking.softmax(Calibration.fit(new float[4][2], List.of(new double[4]), labels, Prior.EQUAL)
                        .computeLogits(new float[3])))
                .containsOnly(0.5);
    }

    private static float[] applyScaleAndBias(float[] scores) {
        float[] distorted = new float[scores.length];
        for (int label = 0; label < scores.length; label++) {
            distorted[label] = 0.01f * (scores[label] + (label == 2 ? 1 : 0));
        }
        return distorted;
    }
}
