package dev.mien.classifiers.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mien.classifiers.GaussianClusters;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Prior;
import dev.mien.classifiers.Sample;
import dev.mien.classifiers.evaluation.Evaluation;
import dev.mien.core.FeatureVector;
import dev.mien.core.batch.Batch;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OneAgainstAllTest {
    /** The cluster means are 2.83 standard deviations apart, with priors 0.9 and 0.1. */
    @ParameterizedTest
    @ValueSource(floats = {0.05f, 1, 300})
    void reachesBayesAccuracyAndIsCalibratedAtAnyScale(float scale) {
        UnaryOperator<Sample> scaled = face -> {
            float[] values = new float[GaussianClusters.SPACE.length()];
            face.features().values().addTo(values, scale);
            return face.withFeatures(FeatureVector.of(GaussianClusters.SPACE, values));
        };

        Evaluation heldOut = Evaluation.of(
                OneAgainstAll.trainer()
                        .train(GaussianClusters.of(2, 1, 1800, 200).map(scaled)),
                GaussianClusters.of(2, 2, 3600, 400).map(scaled),
                Batch.serial());

        assertThat(heldOut.top1()).isCloseTo(0.961, within(0.013));
        assertThat(heldOut.reliability().error()).isLessThan(0.015);
    }

    @Test
    void uninformativeFeaturesYieldPrior() {
        LabelledFeatures noise = GaussianClusters.of(0, 1, 800, 150, 50);
        FeatureVector face = GaussianClusters.of(0, 2, 1).samples().get(0).features();

        assertThat(OneAgainstAll.trainer().train(noise).rank(face).probability("n0"))
                .isCloseTo(0.8, within(0.07));
        assertThat(OneAgainstAll.trainer()
                        .prior(Prior.EQUAL)
                        .train(noise)
                        .rank(face)
                        .probability("n0"))
                .isCloseTo(1 / 3.0, within(0.1));
    }

    @Test
    void weightsAreGradientOfLogOdds() {
        LabelledFeatures data = GaussianClusters.of(2, 1, 60, 60, 60);
        LinearRanker model = OneAgainstAll.trainer().train(data);
        FeatureVector from = data.samples().get(0).features();
        FeatureVector to = data.samples().get(70).features();
        ToDoubleFunction<FeatureVector> logOdds = face ->
                Math.log(model.rank(face).probability("n1") / model.rank(face).probability("n2"));
        ToDoubleFunction<FeatureVector> linear =
                face -> face.values().dot(model.weights("n1")) - face.values().dot(model.weights("n2"));

        assertThat(linear.applyAsDouble(to) - linear.applyAsDouble(from))
                .isCloseTo(logOdds.applyAsDouble(to) - logOdds.applyAsDouble(from), within(1e-3));
    }

    @Test
    void toStringReportsDatasetAndModelDimensions() {
        LabelledFeatures data = GaussianClusters.of(2, 1, 10, 10);
        assertThat(data.toString()).startsWith("LabelledFeatures[faces=20, labels=2, space=clusters");
        assertThat(OneAgainstAll.trainer().train(data).toString())
                .startsWith("LinearRanker[labels=2, prior=FREQUENCY, space=clusters");
    }
}
