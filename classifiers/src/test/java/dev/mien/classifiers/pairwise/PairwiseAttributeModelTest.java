package dev.mien.classifiers.pairwise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mien.classifiers.Classifier;
import dev.mien.classifiers.GaussianClusters;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Prior;
import dev.mien.classifiers.Sample;
import dev.mien.classifiers.Trainer;
import dev.mien.classifiers.evaluation.Evaluation;
import dev.mien.classifiers.linear.OneAgainstAll;
import dev.mien.classifiers.svm.BinaryProblem;
import dev.mien.classifiers.svm.BinaryTrainer;
import dev.mien.classifiers.svm.CrossFit;
import dev.mien.classifiers.svm.Hyperplane;
import dev.mien.classifiers.svm.LinearSvm;
import dev.mien.classifiers.svm.Mfsvm;
import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.batch.Batch;
import dev.mien.core.store.Codecs;
import dev.mien.core.store.ModelFile;
import dev.mien.testing.RandomArrays;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class PairwiseAttributeModelTest {
    private static final LabelledFeatures DATA = GaussianClusters.of(3, 1, 30, 30, 30, 30, 30, 30);
    private static final PairwiseTrainer TRAINER = PairwiseAttributeModel.trainer();
    private static final PairwiseAttributeModel MODEL = TRAINER.train(DATA);
    private static final FeatureVector FACE =
            GaussianClusters.of(3, 2, 1).samples().get(0).features();

    private final AtomicInteger fitCount = new AtomicInteger();

    @Test
    void marginEqualsSignedSumOfPairAttributes() {
        float[] attributes = MODEL.attributes(FACE);
        float[] expected = new float[6];
        for (int i = 0; i < attributes.length; i++) {
            expected[MODEL.labels().indexOf(MODEL.pairs().get(i).first())] += attributes[i];
            expected[MODEL.labels().indexOf(MODEL.pairs().get(i).second())] -= attributes[i];
        }
        assertThat(attributes).hasSize(15);
        assertThat(MODEL.margins(FACE)).containsExactly(expected, within(1e-3f));
        assertThat(Evaluation.of(MODEL, GaussianClusters.of(3, 2, 50, 50), Batch.serial())
                        .top1())
                .isGreaterThan(0.8);
    }

    @Test
    void minorityLabelsKeepHighRecall() {
        LabelledFeatures imbalanced = GaussianClusters.of(4, 1, 400, 200, 8, 8);
        for (Trainer<?> trainer :
                List.of(TRAINER, TRAINER.method(Mfsvm.of(LinearSvm.withCost(1))), OneAgainstAll.trainer())) {
            Evaluation evaluation = Evaluation.of(
                    trainer.train(imbalanced), GaussianClusters.of(4, 2, 200, 200, 200, 200), Batch.serial());
            assertThat(evaluation.byLabel().values())
                    .allSatisfy(label -> assertThat(label.top1()).isGreaterThan(0.75));
        }
    }

    @Test
    void confidenceAndPairAccuracyMatchTestAccuracy() {
        PairwiseAttributeModel model = TRAINER.train(GaussianClusters.of(1.5, 1, 300, 300, 300, 300));
        LabelledFeatures testData = GaussianClusters.of(1.5, 2, 1000, 1000, 1000, 1000);
        Evaluation evaluation = Evaluation.of(model, testData, Batch.serial());
        assertThat(evaluation.predictions().stream()
                        .mapToDouble(prediction -> prediction.ranking().best().probability())
                        .average()
                        .orElseThrow())
                .isCloseTo(evaluation.top1(), within(0.04));
        long correctCount = testData.samples().subList(0, 2000).stream()
                .filter(sample -> model.attributes(sample.features())[0] > 0
                        == sample.label().equals("n0"))
                .count();
        assertThat(model.pairAccuracy("n1", "n0")).isCloseTo(correctCount / 2000.0, within(0.04));
    }

    @Test
    void noiseYieldsChanceAccuracyAndLowConfidence() {
        PairwiseAttributeModel model = TRAINER.train(GaussianClusters.of(0, 1, 25, 25, 25, 25, 25, 25, 25, 25));
        assertThat(model.pairs().stream()
                        .mapToDouble(pair -> model.pairAccuracy(pair.first(), pair.second()))
                        .average()
                        .orElseThrow())
                .isCloseTo(0.5, within(0.05));
        assertThat(model.rank(FACE).best().probability()).isLessThan(0.25);
    }

    /** With many more features than faces, any leakage of a held-out face into its fit would inflate the accuracy. */
    @Test
    void heldOutScoresOfMinorityNoiseLabelHaveNoLeakage() {
        FeatureSpace highDimensionalSpace = FeatureSpace.of("wide", 1, 3000);
        Random random = new Random(1);
        Supplier<FeatureVector> noise =
                () -> FeatureVector.of(highDimensionalSpace, RandomArrays.generateGaussian(3000, random));
        LabelledFeatures data = LabelledFeatures.of(IntStream.range(0, 220)
                .mapToObj(i -> new Sample(noise.get(), i < 20 ? "rare" : "common", "p" + i))
                .toList());
        PairwiseAttributeModel model = TRAINER.train(data);
        assertThat(model.pairAccuracy("rare", "common")).isBetween(0.3, 0.7);
        for (Classifier classifier :
                List.of(model, OneAgainstAll.trainer().prior(Prior.EQUAL).train(data))) {
            assertThat(Stream.generate(noise)
                            .limit(50)
                            .mapToDouble(face -> classifier.rank(face).probability("rare"))
                            .average()
                            .orElseThrow())
                    .isBetween(0.35, 0.65);
        }
    }

    @Test
    void paperPresetRanksByMargin() {
        PairwiseAttributeModel model = TRAINER.paper().train(DATA);
        float[] margins = model.margins(FACE);
        assertThat(model.rank(FACE).entries().stream()
                        .map(entry -> -margins[model.labels().indexOf(entry.label())])
                        .toList())
                .isSorted();
        assertThat(Evaluation.of(model, GaussianClusters.of(3, 2, 50, 50, 50), Batch.serial())
                        .top1())
                .isGreaterThan(0.8);
        assertThat(model.provenance().parameters()).containsEntry("method", "mfsvm");
    }

    @Test
    void modelFileIsInvariantToThreadCount() throws IOException {
        assertThat(serialize(TRAINER.train(DATA, Batch.serial())))
                .isEqualTo(serialize(MODEL))
                .isNotEqualTo(serialize(TRAINER.seed(1).train(DATA)));
        assertThat(serialize(TRAINER.rankerOnly().train(DATA))).isEqualTo(serialize(MODEL.ranker()));
    }

    @Test
    void serializationPreservesPredictions() throws IOException {
        PairwiseAttributeModel loaded = saveAndLoad(MODEL);
        assertThat(loaded.attributes(FACE)).containsExactly(MODEL.attributes(FACE));
        assertThat(loaded.rank(FACE)).isEqualTo(MODEL.rank(FACE));
        assertThat(loaded.pairAccuracy("n2", "n4")).isEqualTo(MODEL.pairAccuracy("n2", "n4"));
        assertThat(loaded.provenance().classCounts()).containsEntry("n3", 30);
    }

    @Test
    void interruptedTrainingResumesFromCheckpoint(@TempDir Path directory) throws IOException {
        assertThatThrownBy(() -> createCountingTrainer(9).checkpoint(directory).train(DATA, Batch.serial()))
                .hasMessage("stopped");
        fitCount.set(0);
        assertThat(serialize(createCountingTrainer(99).checkpoint(directory).train(DATA)))
                .isEqualTo(serialize(MODEL));
        assertThat(fitCount).hasValue(15 - 9);

        fitCount.set(0);
        createCountingTrainer(99).checkpoint(directory).train(GaussianClusters.of(3, 1, 30, 30, 30, 30, 30, 30, 12));
        assertThat(fitCount).as("a new label's pairs").hasValue(6);

        LabelledFeatures other = GaussianClusters.of(3, 7, 30, 30, 30);
        assertThat(serialize(TRAINER.checkpoint(directory).train(other))).isEqualTo(serialize(TRAINER.train(other)));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void checkpointIsOwnerOnly(@TempDir Path directory) throws IOException {
        Path checkpointDirectory = directory.resolve("checkpoint");

        TRAINER.checkpoint(checkpointDirectory).train(GaussianClusters.of(3, 7, 30, 30, 30));

        try (Stream<Path> paths = Files.walk(checkpointDirectory)) {
            assertThat(paths.toList())
                    .contains(checkpointDirectory.resolve("centre.mien"))
                    .allSatisfy(path -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                            .isEqualTo(Files.isDirectory(path) ? "rwx------" : "rw-------"));
        }
    }

    @Test
    void addingLabelTrainsOnlyNewPairsAndPreservesAttributes() throws IOException {
        PairwiseAttributeModel extended = createCountingTrainer(99)
                .startFrom(saveAndLoad(MODEL))
                .train(GaussianClusters.of(3, 1, 30, 30, 30, 30, 30, 30, 12));
        assertThat(fitCount).hasValue(6);
        assertThat(extended.attributes(FACE)[extended.pairs().indexOf(new Pair("n1", "n2"))])
                .isCloseTo(MODEL.attributes(FACE)[MODEL.pairs().indexOf(new Pair("n1", "n2"))], within(1e-6f));
        assertThat(Evaluation.of(extended, GaussianClusters.of(3, 2, 0, 0, 0, 0, 0, 0, 100), Batch.serial())
                        .top1())
                .isGreaterThan(0.6);
    }

    @Test
    void compactModelApproximatesAttributesAndPreservesRanking() throws IOException {
        PairwiseAttributeModel compact = saveAndLoad(
                MODEL.compact(DATA.samples().stream().map(Sample::features).toList(), 6));
        float[] exact = MODEL.attributes(FACE);
        float[] approximate = compact.attributes(FACE);
        assertThat(RandomArrays.dot(exact, approximate)
                        / Math.sqrt(RandomArrays.dot(exact, exact) * RandomArrays.dot(approximate, approximate)))
                .isGreaterThan(0.98);
        assertThat(compact.rank(FACE)).isEqualTo(MODEL.rank(FACE));
        assertThatThrownBy(() -> TRAINER.startFrom(compact)).hasMessageContaining("compact");
    }

    @Test
    void rejectsJobExceedingHeapBeforeFirstFit() {
        FeatureVector empty = FeatureVector.of(FeatureSpace.of("llc", 21, 1024), new float[21_504]);
        List<Sample> samples = IntStream.range(0, 2000)
                .mapToObj(i -> new Sample(empty, "n" + i / 2, "p" + i))
                .toList();
        assertThatThrownBy(() -> createCountingTrainer(0).train(LabelledFeatures.of(samples)))
                .hasMessageContainingAll("499,500 pairs", "MB required", "rankerOnly()");
    }

    @Test
    void rejectsTooFewLabelsOrPeopleAndMismatchedFeatureSpace() {
        assertThatThrownBy(() -> TRAINER.train(GaussianClusters.of(3, 1, 9)))
                .hasMessageContainingAll("two labels", "n0");
        assertThatThrownBy(() -> TRAINER.train(GaussianClusters.of(3, 1, 9, 1)))
                .hasMessageContainingAll("2 people", "[n1]");
        FeatureVector mismatched = FeatureVector.of(FeatureSpace.of("other", 4, 15), FACE.toArray());
        assertThatThrownBy(() -> MODEL.rank(mismatched)).hasMessageContaining("another pipeline");
        assertThatThrownBy(() -> MODEL.attributes(mismatched)).hasMessageContaining("another pipeline");
    }

    @Test
    void toStringReportsLabelAndPairCounts() {
        assertThat(MODEL.toString()).startsWith("PairwiseAttributeModel[labels=6, pairs=15, compact=false");
    }

    /** Returns the default trainer, instrumented to count its fits and to throw after {@code limit} fits. */
    private PairwiseTrainer createCountingTrainer(int limit) {
        LinearSvm svm = LinearSvm.withCost(1);
        return TRAINER.method(new BinaryTrainer() {
            @Override
            public Hyperplane fit(BinaryProblem problem, long seed) {
                return svm.fit(problem, seed);
            }

            @Override
            public CrossFit crossFit(BinaryProblem problem, long seed) {
                if (fitCount.incrementAndGet() > limit) {
                    throw new IllegalStateException("stopped");
                }
                return svm.crossFit(problem, seed);
            }

            @Override
            public Map<String, String> parameters() {
                return svm.parameters();
            }
        });
    }

    private static byte[] serialize(Classifier model) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ModelFile.save(model, Codecs.installed(), out);
        return out.toByteArray();
    }

    private static PairwiseAttributeModel saveAndLoad(PairwiseAttributeModel model) throws IOException {
        return ModelFile.load(
                PairwiseAttributeModel.class, Codecs.installed(), new ByteArrayInputStream(serialize(model)), "model");
    }

    @Test
    void modelIsInvariantToSampleOrder() {
        List<Sample> shuffled = new ArrayList<>(DATA.samples());
        Collections.shuffle(shuffled, new Random(0));

        assertThat(Codecs.installed().fingerprint(TRAINER.train(LabelledFeatures.of(shuffled))))
                .isEqualTo(Codecs.installed().fingerprint(MODEL));
    }

    @Test
    void calibrationSubsamplingPreservesCalibrationAndAttributes() {
        LabelledFeatures data = GaussianClusters.of(1.5, 1, 900, 600, 300, 50);
        PairwiseAttributeModel sampled = TRAINER.calibrationFaces(650).train(data);
        PairwiseAttributeModel full = TRAINER.train(data);

        Evaluation evaluation = Evaluation.of(sampled, GaussianClusters.of(1.5, 2, 500, 500, 500, 500), Batch.serial());

        assertThat(sampled.attributes(FACE)).isEqualTo(full.attributes(FACE));
        assertThat(sampled.rank(FACE)).isNotEqualTo(full.rank(FACE));
        assertThat(evaluation.predictions().stream()
                        .mapToDouble(prediction -> prediction.ranking().best().probability())
                        .average()
                        .orElseThrow())
                .isCloseTo(evaluation.top1(), within(0.05));
    }
}
