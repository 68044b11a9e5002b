package dev.mien.classifiers.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mien.classifiers.Classifier;
import dev.mien.classifiers.Folds;
import dev.mien.classifiers.GaussianClusters;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Prior;
import dev.mien.classifiers.Sample;
import dev.mien.classifiers.Trainer;
import dev.mien.classifiers.linear.OneAgainstAll;
import dev.mien.classifiers.pairwise.PairwiseAttributeModel;
import dev.mien.classifiers.svm.LinearSvm;
import dev.mien.core.Estimate;
import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.Interval;
import dev.mien.core.Ranking;
import dev.mien.core.batch.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class EvaluationTest {
    private static final FeatureVector PLACEHOLDER_FEATURES = FeatureVector.of(FeatureSpace.of("any", 1, 1), 1);

    @Test
    void classificationMetricsMatchWorkedExample() {
        Ranking ranking = Ranking.ofLogits(List.of("a", "b", "c"), new double[] {3, 2, 1});
        Evaluation evaluation = new Evaluation(
                Stream.of("a", "a", "a", "c", "unknown")
                        .map(label -> new Prediction(0, label, ranking))
                        .toList(),
                Prior.EQUAL);
        assertThat(evaluation.top1()).isEqualTo(0.6);
        assertThat(evaluation.recallAt(3)).isEqualTo(0.8);
        assertThat(evaluation.meanAveragePrecision()).isCloseTo((3 + 1 / 3.0) / 5, within(1e-12));
        assertThat(evaluation.perLabel(Evaluation::top1)).isCloseTo(1 / 3.0, within(1e-12));
        assertThat(evaluation.computePrecision("a")).hasValue(0.6);
        assertThat(evaluation.computePrecision("c")).isEmpty();
        assertThat(evaluation.computeRecall("b")).isEmpty();
        assertThat(evaluation.computeRocCurve("b")).isEmpty();
        assertThat(evaluation)
                .hasToString("5 faces: top-1 60.0% (majority baseline 60.0%), balanced accuracy 33.3%,"
                        + " mean reciprocal rank 0.667");
    }

    @Property(tries = 50)
    void rocAreaEqualsMannWhitneyStatistic(@ForAll long seed) {
        Random random = new Random(seed);
        int[] logits = random.ints(30, -3, 4).toArray();
        int positiveCount = 1 + random.nextInt(29);
        Evaluation evaluation = new Evaluation(
                IntStream.range(0, logits.length)
                        .mapToObj(i -> new Prediction(
                                i,
                                i < positiveCount ? "b" : "a",
                                Ranking.ofLogits(List.of("a", "b"), new double[] {0, logits[i]})))
                        .toList(),
                Prior.FREQUENCY);

        double expectedArea = Arrays.stream(logits, 0, positiveCount)
                        .flatMap(positive -> Arrays.stream(logits, positiveCount, logits.length)
                                .map(negative -> 1 + Integer.signum(positive - negative)))
                        .average()
                        .orElseThrow()
                / 2;
        assertThat(evaluation.computeRocCurve("b").orElseThrow().computeArea()).isCloseTo(expectedArea, within(1e-12));
    }

    /** Newcombe (1998) gives 0.2553 to 0.3662 as the Wilson interval for 81 of 263. */
    @Test
    void repeatedFacesOfEachPersonDoNotNarrowInterval() {
        Ranking ranking = Ranking.ofLogits(List.of("a", "b"), new double[] {1, 0});
        Evaluation evaluation = new Evaluation(
                IntStream.range(0, 4 * 263)
                        .mapToObj(i -> new Prediction(i, i / 4 < 81 ? "a" : "b", ranking))
                        .toList(),
                Prior.EQUAL);

        Interval interval = evaluation.top1Interval(prediction -> "person " + prediction.face() / 4);

        assertThat(interval.low()).isCloseTo(0.2553, within(1e-4));
        assertThat(interval.high()).isCloseTo(0.3662, within(1e-4));
        assertThat(evaluation.top1Interval(prediction -> "person " + prediction.face()))
                .isEqualTo(evaluation.top1Interval());
    }

    /** Newcombe (1998) gives 0.2553 to 0.3662 as the Wilson interval for 81 of 263. */
    @Test
    void wilsonIntervalConfusionMatrixAndEceMatchWorkedExample() {
        Ranking confident = Ranking.ofLogits(List.of("a", "b"), new double[] {Math.log(0.85), Math.log(0.15)});
        Evaluation evaluation = new Evaluation(
                IntStream.range(0, 263)
                        .mapToObj(i -> new Prediction(i, i < 81 ? "a" : "b", confident))
                        .toList(),
                Prior.EQUAL);
        assertThat(evaluation.top1Interval().low()).isCloseTo(0.2553, within(1e-4));
        assertThat(evaluation.top1Interval().high()).isCloseTo(0.3662, within(1e-4));
        assertThat(evaluation.confusionMatrix()).isEqualTo(Map.of("a", Map.of("a", 81), "b", Map.of("a", 182)));
        assertThat(evaluation.reliability().error()).isCloseTo(0.85 - 0.5, within(1e-9));
        assertThat(new Evaluation(evaluation.predictions(), Prior.FREQUENCY)
                        .reliability()
                        .error())
                .isCloseTo(0.85 - 81 / 263.0, within(1e-9));
        assertThat(evaluation.filterByConfidence(0.8)).contains(evaluation);
        assertThat(evaluation.filterByConfidence(0.9)).isEmpty();
        assertThat(evaluation.listMisclassified()).hasSize(182);
    }

    @Property(seed = "1")
    void foldsNeverSplitAPerson(@ForAll long seed) {
        Random random = new Random(seed);
        List<Sample> samples = Stream.generate(
                        () -> new Sample(PLACEHOLDER_FEATURES, "l" + random.nextInt(3), "p" + random.nextInt(25)))
                .limit(80)
                .toList();
        int[] folds = Folds.of(LabelledFeatures.of(samples), 5, seed);
        assertThat(IntStream.range(0, 80)
                        .mapToObj(i -> samples.get(i).person() + "/" + folds[i])
                        .distinct()
                        .count())
                .isEqualTo(samples.stream().map(Sample::person).distinct().count());
    }

    @Test
    void foldsAreStratifiedByLabel() {
        int[] folds = Folds.of(GaussianClusters.of(0, 0, 5, 10), 5, 3);
        assertThat(Arrays.copyOf(folds, 5)).containsExactlyInAnyOrder(0, 1, 2, 3, 4);
        assertThat(Arrays.copyOfRange(folds, 5, 15)).containsExactlyInAnyOrder(0, 1, 2, 3, 4, 0, 1, 2, 3, 4);
    }

    @Test
    void rejectsExplicitFoldsThatSplitAPerson() {
        LabelledFeatures duplicated = LabelledFeatures.of(
                List.of(new Sample(PLACEHOLDER_FEATURES, "a", "ann"), new Sample(PLACEHOLDER_FEATURES, "a", "ann")));
        assertThatThrownBy(() -> CrossValidation.withFolds(duplicated, new int[] {1, 2}))
                .hasMessageContaining("ann is in folds 1 and 2");
    }

    /** Each person has two identical noise vectors, so identity leakage would raise the accuracy above chance. */
    @Test
    void crossValidationHasNoIdentityLeakage() {
        List<Sample> originals = GaussianClusters.of(0, 1, 20, 20).samples();
        LabelledFeatures duplicated = LabelledFeatures.of(
                Stream.concat(originals.stream(), originals.stream()).toList());
        Evaluation evaluation = CrossValidation.of(duplicated, 5, 0)
                .evaluate(PairwiseAttributeModel.trainer().method(LinearSvm.withCost(100)), Batch.serial());
        assertThat(evaluation.predictions())
                .extracting(Prediction::face)
                .isSorted()
                .hasSize(80);
        assertThat(evaluation.top1()).isLessThan(0.68);
    }

    @Test
    void learningCurveIncreasesWithTrainingSize() {
        List<Integer> sizes = new ArrayList<>();
        Trainer<?> trainer = (data, batch) -> {
            sizes.add(data.size());
            return OneAgainstAll.trainer().train(data, batch);
        };
        SortedMap<Integer, Evaluation> curve = CrossValidation.of(GaussianClusters.of(2, 1, 100, 100, 100), 2, 0)
                .learningCurve(trainer, List.of(3, 80), 0, Batch.serial());
        assertThat(sizes).containsExactly(9, 9, 150, 150);
        assertThat(curve.get(80).top1()).isGreaterThan(curve.get(3).top1() + 0.1);
    }

    @Test
    void learningCurveUsesTrainersMinimumOfPeoplePerLabel() {
        Trainer<Classifier> trainer = new Trainer<>() {
            @Override
            public Classifier train(LabelledFeatures data, Batch batch) {
                assertThat(data.labels()).hasSize(2);
                return OneAgainstAll.trainer().train(data, batch);
            }

            @Override
            public int minPeoplePerLabel() {
                return 10;
            }
        };

        assertThat(CrossValidation.of(GaussianClusters.of(2, 1, 40, 40, 8), 2, 0)
                        .learningCurve(trainer, List.of(10), 0, Batch.serial()))
                .containsOnlyKeys(10);
    }

    @Test
    void regressionMetricsMatchWorkedExample() {
        Estimate uniformEstimate = Estimate.of(new double[] {10, 30}, new double[] {0, 1});
        NumberEvaluation evaluation = new NumberEvaluation(DoubleStream.of(20, 14, 28, 42)
                .mapToObj(number -> new NumberPrediction(0, number, uniformEstimate))
                .toList());

        assertThat(evaluation.mae()).isEqualTo(9);
        assertThat(evaluation.maeInterval().high()).isCloseTo(9 + 1.96 * Math.sqrt(260 / 3.0) / 2, within(1e-3));
        assertThat(evaluation.bias()).isEqualTo(-6);
        assertThat(evaluation.coverage(0.7)).isEqualTo(0.5);
        assertThat(evaluation.width(0.5)).isEqualTo(10);
        assertThat(evaluation.sortByAbsoluteError())
                .extracting(NumberPrediction::number)
                .containsExactly(42.0, 28.0, 14.0, 20.0);
    }
}
