package dev.mien.classifiers.powerset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mien.classifiers.Attribute;
import dev.mien.classifiers.Classifier;
import dev.mien.classifiers.GaussianClusters;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Prior;
import dev.mien.classifiers.Sample;
import dev.mien.classifiers.evaluation.CrossValidation;
import dev.mien.classifiers.evaluation.Evaluation;
import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.batch.Batch;
import dev.mien.core.store.ModelFile;
import dev.mien.testing.RandomArrays;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AttributesPowersetTest {
    private static final FeatureSpace SPACE = FeatureSpace.of("xor", 1, 6);
    private static final PowersetTrainer TRAINER = AttributesPowerset.trainer();

    /** The means of (f, young), (f, old), (m, young) and (m, old). Gender is an XOR of the two coordinates' signs. */
    private static final float[][] CLASS_MEANS = {{-1.5f, -1.5f}, {1.5f, 1.5f}, {-1.5f, 1.5f}, {1.5f, -1.5f}};

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void posteriorsMatchBayesRuleWithTrainingPriors(boolean useKnn) {
        int[] sizes = {1200, 300, 150, 600};
        AttributesPowerset model = createTrainer(useKnn).train(generateXorClusters(1, sizes));

        double absoluteError = 0;
        List<Sample> test = generateXorClusters(2, 120, 30, 15, 60).faces().samples();
        for (Sample sample : test) {
            float[] x = sample.features().toArray();
            double[] joint = IntStream.range(0, 4)
                    .mapToDouble(c -> sizes[c] * Math.exp(x[0] * CLASS_MEANS[c][0] + x[1] * CLASS_MEANS[c][1]))
                    .toArray();
            double total = joint[0] + joint[1] + joint[2] + joint[3];
            Posterior posterior = model.predict(sample.features());
            absoluteError += Math.abs(posterior.of("gender").probability("f") - (joint[0] + joint[1]) / total);
            absoluteError += Math.abs(posterior.of("age").probability("old") - (joint[1] + joint[3]) / total);
        }
        assertThat(absoluteError / 2 / test.size()).isLessThan(useKnn ? 0.035 : 0.015);
    }

    @Test
    void secondAttributeSeparatesNonlinearlySeparableClasses() {
        AttributedFeatures faces = generateXorClusters(1, 150, 150, 150, 150);
        CrossValidation folds = CrossValidation.of(faces.faces(), 2, 1);

        // The Bayes error is the probability that exactly one coordinate changes sign: 2 * 0.0668 * 0.9332.
        assertThat(folds.evaluate(TRAINER.forLabels(Attribute.column("age")), Batch.serial())
                        .top1())
                .isCloseTo(0.875, within(0.04));
        assertThat(folds.evaluate(TRAINER.forLabels(), Batch.serial()).top1()).isLessThan(0.62);
    }

    @Property(seed = "1", tries = 25)
    void marginalEqualsSumOverCombinationsIncludingRareOnes(
            @ForAll @Size(2) List<@IntRange(min = 0, max = 3) Integer> rareCounts,
            @ForAll @IntRange(min = 2, max = 12) int commonCount,
            @ForAll boolean useKnn,
            @ForAll long seed) {
        AttributedFeatures faces = generateXorClusters(seed, commonCount, rareCounts.get(0), rareCounts.get(1), 2);
        AttributesPowerset model = createTrainer(useKnn).seed(seed).train(faces, Batch.serial());

        Posterior posterior =
                model.predict(FeatureVector.of(SPACE, RandomArrays.generateGaussian(6, new Random(seed))));

        assertThat(posterior.combinations())
                .hasSize(2 + (int) rareCounts.stream().filter(size -> size > 0).count());
        assertThat(posterior.best()).isEqualTo(posterior.combinations().get(0));
        for (String attribute : model.attributes()) {
            for (String value : model.counts(attribute).keySet()) {
                double sum = posterior.combinations().stream()
                        .filter(combination -> value.equals(combination.values().get(attribute)))
                        .mapToDouble(Posterior.Combination::probability)
                        .sum();
                assertThat(posterior.of(attribute).probability(value)).isCloseTo(sum, within(1e-9));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void repeatedIdentitiesWithRandomLabelsYieldPrior(boolean useKnn) {
        Random random = new Random(1);
        FeatureSpace space = FeatureSpace.of("people", 1, 40);
        List<Sample> samples = new ArrayList<>();
        for (int person = 0; person < 60; person++) {
            float[] identityFeatures = RandomArrays.generateGaussian(40, random);
            for (int photo = 0; photo < 5; photo++) {
                identityFeatures[photo] += 0.01f;
                samples.add(new Sample(
                        FeatureVector.of(space, identityFeatures), person % 4 == 0 ? "rare" : "common", "p" + person));
            }
        }

        AttributeClassifier model = createTrainer(useKnn).forLabels().train(LabelledFeatures.of(samples));

        double absoluteError = 0;
        for (int i = 0; i < 100; i++) {
            FeatureVector unseenFace = FeatureVector.of(space, RandomArrays.generateGaussian(40, random));
            absoluteError += Math.abs(model.rank(unseenFace).probability("rare") - 0.25) / 100;
        }
        assertThat(absoluteError).isLessThan(0.15);
    }

    @Test
    void classifierUsesFrequencyPriorUnlessEqualPriorIsSet() {
        AttributesPowerset model = TRAINER.train(generateXorClusters(1, 60, 30, 10, 20));
        FeatureVector face = FeatureVector.of(SPACE, 0.3f, 0, 0, 0, 0, 0);
        double female = model.predict(face).of("gender").probability("f");

        AttributeClassifier gender = model.classifier("gender");

        assertThat(gender.rank(face)).isEqualTo(model.predict(face).of("gender"));
        assertThat(gender.withPrior(Prior.EQUAL).rank(face).probability("f"))
                .isCloseTo(female / 90 / (female / 90 + (1 - female) / 30), within(1e-9));
        assertThat(gender.provenance().classCounts()).isEqualTo(Map.of("f", 90, "m", 30));
        assertThat(model.provenance().classCounts()).containsEntry("m & young", 10);
    }

    @Test
    void crossValidationSelectsComponentsCoveringLowVarianceSignal() {
        Random random = new Random(1);
        FeatureSpace space = FeatureSpace.of("anisotropic", 1, 20);
        LabelledFeatures faces = LabelledFeatures.of(IntStream.range(0, 200)
                .mapToObj(n -> {
                    float[] values = RandomArrays.generateGaussian(20, random);
                    for (int i = 0; i < 10; i++) {
                        values[i] *= 20;
                    }
                    values[10] += 6 * (n % 2);
                    return new Sample(FeatureVector.of(space, values), "n" + n % 2, "p" + n);
                })
                .toList());

        Classifier model = TRAINER.components(2, 5, 11).forLabels().train(faces);

        assertThat(model.provenance().parameters()).containsEntry("components", "11");
    }

    @Test
    void oneNearestNeighborPredictsLabelOfNearestFace() {
        FeatureSpace line = FeatureSpace.of("line", 1, 1);
        LabelledFeatures faces = LabelledFeatures.of(IntStream.range(0, 120)
                .mapToObj(n -> new Sample(FeatureVector.of(line, n), "n" + n / 20 % 2, "p" + n))
                .toList());

        Classifier model = TRAINER.nearestNeighbours(1).forLabels().train(faces);

        for (int n = 0; n < 120; n++) {
            assertThat(model.rank(FeatureVector.of(line, n + 0.4f)).best().label())
                    .isEqualTo("n" + n / 20 % 2);
        }
    }

    @Test
    void learnsFromHighDimensionalSparseFeatures() {
        FeatureSpace space = FeatureSpace.of("pyramid", 21, 1024);
        Random random = new Random(1);
        LabelledFeatures faces = LabelledFeatures.of(IntStream.range(0, 60)
                .mapToObj(n -> {
                    float[] values = RandomArrays.generateSparse(space.length(), random);
                    for (int i = n % 3; i < 3000; i += 3) {
                        values[i] += 1;
                    }
                    return new Sample(FeatureVector.of(space, values), "n" + n % 3, "p" + n);
                })
                .toList());

        Classifier model = TRAINER.forLabels().train(faces.select(n -> n < 30));

        assertThat(Evaluation.of(model, faces.select(n -> n >= 30), Batch.serial())
                        .top1())
                .isEqualTo(1);
    }

    @Test
    void constantFeaturesYieldClassPriors() {
        FeatureVector zeroVector = FeatureVector.of(SPACE, new float[6]);
        LabelledFeatures faces = LabelledFeatures.of(IntStream.range(0, 20)
                .mapToObj(n -> new Sample(zeroVector, n < 5 ? "a" : "b", "p" + n))
                .toList());

        AttributeClassifier model = TRAINER.forLabels().train(faces);

        assertThat(model.rank(zeroVector).probability("a")).isCloseTo(0.25, within(1e-3));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void modelFileIsInvariantToThreadCountAndPreservesPredictions(boolean useKnn) throws IOException {
        LabelledFeatures faces = GaussianClusters.of(3, 1, 30, 20, 9).withTerms("for tests");
        AttributeClassifier model = createTrainer(useKnn).seed(3).forLabels().train(faces, Batch.serial());
        byte[] file = serialize(model);

        Classifier loaded =
                ModelFile.load(Classifier.class, AttributesPowerset.codecs(), new ByteArrayInputStream(file), "model");

        assertThat(serialize(createTrainer(useKnn).seed(3).forLabels().train(faces, Batch.onAllCores())))
                .isEqualTo(file);
        assertThat(loaded.provenance()).isEqualTo(model.provenance());
        assertThat(loaded.provenance().dataTerms()).isEqualTo("for tests");
        faces.samples()
                .forEach(face -> assertThat(loaded.rank(face.features())).isEqualTo(model.rank(face.features())));
    }

    @Test
    void rejectsInvalidDataAndArguments() {
        AttributedFeatures faces = generateXorClusters(1, 5, 5, 5, 5);
        AttributesPowerset model = TRAINER.train(faces);

        assertThatThrownBy(() -> TRAINER.train(generateXorClusters(1, 9, 1, 1, 0)))
                .hasMessageContaining("f & old=1");
        assertThatThrownBy(() -> TRAINER.tunedFor("pose").train(faces)).hasMessageContaining("[gender, age]");
        assertThatThrownBy(() -> TRAINER.components(0)).hasMessageContaining("1 to 4096");
        assertThatThrownBy(() -> TRAINER.shrinkages()).hasMessageContaining("candidate");
        assertThatThrownBy(() -> faces.with(Attribute.column("hat"))).hasMessageContainingAll("\"hat\"", "[age]");
        assertThatThrownBy(() -> faces.with("age", faces.values("age"))).hasMessageContaining("already");
        assertThatThrownBy(() -> faces.with("pose", List.of("left")))
                .hasMessageContaining("has 1 values; expected faceCount = 20");
        assertThatThrownBy(() -> model.classifier("pose")).hasMessageContaining("[gender, age]");
        assertThatThrownBy(() -> model.predict(FeatureVector.of(FeatureSpace.of("other", 1, 6), new float[6])))
                .hasMessageContaining("another pipeline");
    }

    @Test
    void toStringReportsAttributesAndCombinationCount() {
        AttributedFeatures faces = generateXorClusters(1, 5, 5, 5, 5);
        AttributesPowerset model = TRAINER.train(faces);

        assertThat(faces).hasToString("AttributedFeatures[faces=20, attributes=[gender, age]]");
        assertThat(model.toString()).startsWith("AttributesPowerset[attributes=[gender, age], combinations=4");
        assertThat(model.classifier("age"))
                .hasToString("AttributeClassifier[attribute=age, labels=2, prior=FREQUENCY]");
    }

    private static PowersetTrainer createTrainer(boolean useKnn) {
        return useKnn ? TRAINER.paper() : TRAINER;
    }

    private static byte[] serialize(Object model) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ModelFile.save(model, AttributesPowerset.codecs(), out);
        return out.toByteArray();
    }

    /** Generates {@code sizes[c]} samples around each class mean, with unit Gaussian noise in all six features. */
    private static AttributedFeatures generateXorClusters(long seed, int... sizes) {
        Random random = new Random(seed);
        List<Sample> samples = new ArrayList<>();

        for (int classIndex = 0; classIndex < sizes.length; classIndex++) {
            for (int n = 0; n < sizes[classIndex]; n++) {
                float[] values = RandomArrays.generateGaussian(SPACE.length(), random);
                values[0] += CLASS_MEANS[classIndex][0];
                values[1] += CLASS_MEANS[classIndex][1];
                samples.add(new Sample(
                        FeatureVector.of(SPACE, values),
                        classIndex < 2 ? "f" : "m",
                        classIndex + "/" + n,
                        Map.of("age", classIndex % 2 == 0 ? "young" : "old")));
            }
        }
        return AttributedFeatures.of("gender", LabelledFeatures.of(samples)).with(Attribute.column("age"));
    }
}
