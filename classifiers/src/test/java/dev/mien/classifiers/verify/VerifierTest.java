package dev.mien.classifiers.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Sample;
import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.batch.Batch;
import dev.mien.core.store.Codecs;
import dev.mien.core.store.ModelFile;
import dev.mien.testing.RandomArrays;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** Each person is a Gaussian cluster. Four axes have high within-person variance, which simulates pose. */
class VerifierTest {
    private static final FeatureSpace SPACE = new FeatureSpace("people", List.of(12, 12, 16));
    private static final LabelledFeatures TRAINING_SET = generatePeople(400, 3, 1);
    private static final LabelledFeatures TEST_SET = generatePeople(1500, 2, 2);
    private static final Verifier VERIFIER = Verifier.trainer().train(TRAINING_SET);

    private static LabelledFeatures generatePeople(int personCount, int photosPerPerson, long seed) {
        Random random = new Random(seed);
        List<Sample> samples = new ArrayList<>();
        for (int person = 0; person < personCount; person++) {
            float[] center = RandomArrays.generateGaussian(SPACE.length(), random);
            for (int photo = 0; photo < photosPerPerson; photo++) {
                float[] values = RandomArrays.generateGaussian(SPACE.length(), random);
                for (int i = 0; i < values.length; i++) {
                    values[i] = center[i] + (i % 10 == 0 ? 6 : 1) * values[i];
                }
                samples.add(new Sample(FeatureVector.of(SPACE, values), "person " + person, "" + samples.size()));
            }
        }
        return LabelledFeatures.of(samples);
    }

    private static FeatureVector getTestFace(int index) {
        return TEST_SET.samples().get(index % TEST_SET.size()).features();
    }

    /** An offset of 1 yields genuine pairs, and a larger offset yields impostor pairs. */
    private static List<Comparison> comparePairs(Verifier verifier, int... offsets) {
        return Arrays.stream(offsets)
                .boxed()
                .flatMap(offset -> IntStream.range(0, TEST_SET.size() / 2)
                        .mapToObj(
                                person -> verifier.compare(getTestFace(2 * person), getTestFace(2 * person + offset))))
                .toList();
    }

    private static double computeFraction(List<Comparison> pairs, Predicate<Comparison> predicate) {
        return (double) pairs.stream().filter(predicate).count() / pairs.size();
    }

    private static double computeAccuracy(Verifier verifier) {
        return (computeFraction(comparePairs(verifier, 1), pair -> pair.probability() > 0.5)
                        + computeFraction(comparePairs(verifier, 2), pair -> pair.probability() < 0.5))
                / 2;
    }

    /** The 36 low-variance axes have correlation 0.5, so the Bayes accuracy is Phi(about 1.5), or 93 to 94%. */
    @Test
    void suppressesWithinPersonVariation() {
        assertThat(computeAccuracy(VERIFIER)).isBetween(0.90, 0.96);
    }

    @Test
    void paperConfigurationDiscriminatesPeople() {
        assertThat(computeAccuracy(Verifier.trainer().paper().train(TRAINING_SET)))
                .isGreaterThan(0.72);
    }

    @Test
    void acceptsUnseenImpostorsAtTargetRate() {
        for (double rate : new double[] {0.1, 0.01}) {
            List<Comparison> impostors = comparePairs(VERIFIER.withFalseAcceptRate(rate), 2, 4, 6, 8, 10, 12);
            assertThat(computeFraction(impostors, Comparison::match)).isBetween(0.65 * rate, 1.35 * rate);
        }
    }

    @Test
    void refittedThresholdRestoresRateUnderDomainShift() {
        float[] domainShift = RandomArrays.generateGaussian(SPACE.length(), new Random(5));
        UnaryOperator<Sample> applyShift = face -> {
            float[] values = domainShift.clone();
            face.features().values().addTo(values, 1);
            return face.withFeatures(FeatureVector.of(SPACE, values));
        };
        List<Sample> impostors = generatePeople(3000, 1, 6).map(applyShift).samples();
        ToDoubleFunction<Verifier> acceptRate = verifier -> computeFraction(
                IntStream.range(1, impostors.size())
                        .mapToObj(i -> verifier.compare(
                                impostors.get(i - 1).features(),
                                impostors.get(i).features()))
                        .toList(),
                Comparison::match);

        assertThat(acceptRate.applyAsDouble(VERIFIER)).isGreaterThan(0.1);
        assertThat(acceptRate.applyAsDouble(
                        VERIFIER.withThresholdFrom(generatePeople(300, 1, 7).map(applyShift), Batch.serial())))
                .isBetween(0.004, 0.02);
    }

    @Test
    void probabilitiesAreCalibrated() {
        List<Comparison> genuine = comparePairs(VERIFIER, 1);
        List<Comparison> impostors = comparePairs(VERIFIER, 2);
        for (double binCenter : new double[] {0.2, 0.8}) {
            Predicate<Comparison> inBin = pair -> Math.abs(pair.probability() - binCenter) < 0.15;
            assertThat(computeFraction(genuine, inBin)
                            / (computeFraction(genuine, inBin) + computeFraction(impostors, inBin)))
                    .isCloseTo(binCenter, within(0.08));
        }
    }

    @Property(tries = 30, seed = "1")
    void comparisonIsSymmetric(@ForAll @IntRange(max = 2999) int first, @ForAll @IntRange(max = 2999) int second) {
        assertThat(VERIFIER.compare(getTestFace(first), getTestFace(second)))
                .isEqualTo(VERIFIER.compare(getTestFace(second), getTestFace(first)));
    }

    @Test
    void isDeterministicAndStoresNoLabels() throws IOException {
        for (VerifierTrainer trainer :
                List.of(Verifier.trainer(), Verifier.trainer().paper())) {
            LabelledFeatures trainingSet = generatePeople(Verifier.trainer() == trainer ? 20 : 40, 2, 3);
            Verifier parallel = trainer.train(trainingSet).withFalseAcceptRate(0.2);
            ByteArrayOutputStream file = new ByteArrayOutputStream();
            ModelFile.save(
                    trainer.train(trainingSet, Batch.serial()).withFalseAcceptRate(0.2), Codecs.installed(), file);
            Verifier loaded = ModelFile.load(
                    Verifier.class, Codecs.installed(), new ByteArrayInputStream(file.toByteArray()), "verifier");

            assertThat(comparePairs(loaded, 1)).isEqualTo(comparePairs(parallel, 1));
            assertThat(loaded.provenance().toString()).doesNotContain("person ");
        }
    }

    @Test
    void constantFeaturesNeverMatch() {
        FeatureVector blank = FeatureVector.of(SPACE, new float[SPACE.length()]);
        Comparison result = Verifier.trainer()
                .train(generatePeople(20, 2, 1).map(face -> face.withFeatures(blank)))
                .compare(blank, blank);

        assertThat(result.match()).isFalse();
        assertThat(result.probability()).isCloseTo(0.5, within(0.01));
    }

    @Test
    void toStringSummarizesVerifierAndOmitsTemplateValues() {
        assertThat(VERIFIER).hasToString("Verifier[falseAcceptRate=0.01, featureCount=40]");
        assertThat(VERIFIER.template(getTestFace(0)).toString()).matches("Template\\[dimension=\\d+]");
    }

    @Test
    void rejectsInsufficientDataAndInvalidArguments() {
        Verifier small = Verifier.trainer().train(generatePeople(20, 2, 1));

        assertThatThrownBy(() -> Verifier.trainer().train(generatePeople(50, 1, 1)))
                .hasMessageContaining("20 people");
        assertThatThrownBy(() -> small.withFalseAcceptRate(0.001)).hasMessageContaining("impostor pairs; got 0.001");
        assertThatThrownBy(() -> small.withFalseAcceptRate(Double.NaN)).hasMessageContaining("NaN");
        assertThatThrownBy(() -> small.compare(small.template(getTestFace(0)), VERIFIER.template(getTestFace(1))))
                .hasMessageContaining("another verifier");
        assertThatThrownBy(() -> small.template(FeatureVector.of(FeatureSpace.of("other", 1, 1), 1)))
                .hasMessageContaining("another pipeline");
    }
}
