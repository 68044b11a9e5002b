package dev.mien.classifiers.ordinal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.RegressionTrainer;
import dev.mien.classifiers.Regressor;
import dev.mien.classifiers.SyntheticRegressionData;
import dev.mien.classifiers.composite.CompositeRegressor;
import dev.mien.classifiers.evaluation.NumberEvaluation;
import dev.mien.core.Estimate;
import dev.mien.core.FeatureVector;
import dev.mien.core.batch.Batch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OrdinalRegressorTest {
    /**
     * With slope 1/5 and unit noise, the posterior away from the range limits is Gaussian with standard deviation 5.
     */
    private static final BiFunction<Double, String, double[]> LINEAR_SIGNAL =
            (target, group) -> new double[] {target / 5};

    @Test
    void approximatesBayesPosterior() {
        Regressor model = OrdinalRegressor.trainer().train(SyntheticRegressionData.of(3000, 1, LINEAR_SIGNAL));
        float[] midRangeValues = new float[12];
        Arrays.fill(midRangeValues, 3);
        midRangeValues[0] += 8;

        Estimate estimate = model.estimate(FeatureVector.of(SyntheticRegressionData.SPACE, midRangeValues));

        assertThat(estimate.value()).isCloseTo(40, within(1.2));
        assertThat(estimate.interval(0.9).width()).isCloseTo(2 * 1.645 * 5, within(2.0));
    }

    @ParameterizedTest
    @CsvSource({"100, 0.08", "2000, 0.03"})
    void intervalCoverageMatchesNominalLevel(int faceCount, double tolerance) {
        NumberEvaluation heldOut = NumberEvaluation.of(
                OrdinalRegressor.trainer().train(SyntheticRegressionData.of(faceCount, 1, LINEAR_SIGNAL)),
                SyntheticRegressionData.of(3000, 2, LINEAR_SIGNAL),
                Batch.serial());

        assertThat(heldOut.coverage(0.9)).isCloseTo(0.9, within(tolerance));
        assertThat(heldOut.coverage(0.5)).isCloseTo(0.5, within(1.5 * tolerance));
    }

    @Test
    void intervalsAreNarrowerWhereSignalIsSteeper() {
        BiFunction<Double, String, double[]> logarithmicSignal =
                (target, group) -> new double[] {4 * Math.log(1 + target)};
        LabelledFeatures training = SyntheticRegressionData.of(2000, 1, logarithmicSignal);
        LabelledFeatures test = SyntheticRegressionData.of(2000, 2, logarithmicSignal);

        Map<Boolean, NumberEvaluation> byIsLowTarget = NumberEvaluation.of(
                        OrdinalRegressor.trainer().train(training), test, Batch.serial())
                .by(prediction -> prediction.number() < 8);

        assertThat(byIsLowTarget.get(true).width(0.9))
                .isLessThan(byIsLowTarget.get(false).width(0.9) / 3);
        assertThat(byIsLowTarget.get(true).mae()).isLessThan(1.6);
    }

    @Test
    void estimateIsInvariantToThreadCountAndSerialization(@TempDir Path directory) throws IOException {
        LabelledFeatures data = SyntheticRegressionData.of(300, 1, LINEAR_SIGNAL);
        FeatureVector face = data.samples().get(0).features();

        Regressor serial = OrdinalRegressor.trainer().train(data, Batch.serial());

        assertThat(SyntheticRegressionData.saveAndLoad(
                                OrdinalRegressor.trainer().train(data), directory)
                        .estimate(face))
                .isEqualTo(serial.estimate(face));
    }

    /** Covers small samples, many ties, a single outlier and constant features. */
    @Property(seed = "1", tries = 25)
    void estimatesStayWithinRangeOfDegenerateTargets(
            @ForAll @IntRange(min = 10, max = 60) int count,
            @ForAll @IntRange(min = 1, max = 9) int distinctCount,
            @ForAll boolean zeroFeatures) {
        Random random = new Random(count);
        LabelledFeatures data = SyntheticRegressionData.of(count, distinctCount, LINEAR_SIGNAL)
                .map(face ->
                        face.withLabel(face.person().endsWith("/0") ? "-1000" : "" + random.nextInt(distinctCount)))
                .map(face -> zeroFeatures
                        ? face.withFeatures(FeatureVector.of(SyntheticRegressionData.SPACE, new float[12]))
                        : face);

        Regressor model = OrdinalRegressor.trainer().train(data, Batch.serial());

        assertThat(data.samples()).allSatisfy(face -> {
            Estimate estimate = model.estimate(face.features());
            assertThat(estimate.interval(0.99).low()).isBetween(-1000.0, estimate.value());
            assertThat(estimate.interval(0.99).high()).isBetween(estimate.value(), distinctCount - 1.0);
        });
    }

    @Test
    void rejectsInvalidTrainingData() {
        LabelledFeatures data = SyntheticRegressionData.of(20, 1, LINEAR_SIGNAL);
        OrdinalTrainer trainer = OrdinalRegressor.trainer();

        assertThatThrownBy(() -> trainer.train(data.select(faceIndex -> faceIndex < 9)))
                .hasMessageContaining("at least 10 people; got 9");
        assertThatThrownBy(() -> trainer.train(data.map(face -> face.withLabel("7"))))
                .hasMessageContaining("at least two distinct values");
        assertThatThrownBy(() -> trainer.train(data.map(face -> face.withLabel("NaN"))))
                .hasMessageContaining("\"NaN\" is not a number");
    }

    @Test
    void largeTargetOffsetPreservesPrecision() {
        LabelledFeatures data = SyntheticRegressionData.of(200, 1, LINEAR_SIGNAL);
        LabelledFeatures shifted = data.map(face -> face.withLabel("" + (face.number() + 1.7e9)));
        FeatureVector face = data.samples().get(0).features();

        for (RegressionTrainer<?> trainer :
                List.<RegressionTrainer<?>>of(OrdinalRegressor.trainer(), CompositeRegressor.trainer())) {
            Estimate estimate = trainer.train(shifted).estimate(face);
            assertThat(estimate.value() - 1.7e9)
                    .isCloseTo(trainer.train(data).estimate(face).value(), within(0.1));
            assertThat(estimate.toString()).startsWith("17000000");
        }
    }

    @Test
    void toStringReportsThresholdAndBinCounts() {
        LabelledFeatures data = SyntheticRegressionData.of(40, 1, LINEAR_SIGNAL)
                .map(face -> face.withLabel(face.number() < 40 ? "20" : "60"));
        assertThat(OrdinalRegressor.trainer().train(data).toString())
                .startsWith("OrdinalRegressor[thresholds=1, bins=2, space=regression");
    }
}
