package dev.mien.classifiers.forest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mien.classifiers.Classifier;
import dev.mien.classifiers.GaussianClusters;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Sample;
import dev.mien.classifiers.internal.linear.TrainingSet;
import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.batch.Batch;
import dev.mien.core.store.Codecs;
import dev.mien.core.store.ModelFile;
import dev.mien.testing.RandomArrays;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RandomForestTest {
    private static final FeatureSpace SPACE = FeatureSpace.of("plane", 1, 4);

    @Test
    void learnsXorWithCalibratedProbabilities() {
        RandomForest forest = RandomForest.trainer().train(generateXorData(1000, 0.1, 1));

        List<Sample> clean = generateXorData(500, 0, 2).samples();
        assertThat(clean.stream()
                        .filter(face ->
                                forest.rank(face.features()).best().label().equals(face.label()))
                        .count())
                .isGreaterThan(450);
        List<Sample> noisy = generateXorData(2000, 0.1, 3).samples();
        double meanConfidence = noisy.stream()
                .mapToDouble(face -> forest.rank(face.features()).best().probability())
                .average()
                .orElseThrow();
        double accuracy = noisy.stream()
                        .filter(face ->
                                forest.rank(face.features()).best().label().equals(face.label()))
                        .count()
                / 2000.0;
        assertThat(meanConfidence).isCloseTo(accuracy, within(0.04));
    }

    @Test
    void duplicateSamplesDoNotCauseOverconfidence() {
        List<Sample> duplicates = generateXorData(150, 0.5, 1).samples().stream()
                .flatMap(face -> Collections.nCopies(5, face).stream())
                .toList();

        RandomForest forest = RandomForest.trainer().trees(40).train(LabelledFeatures.of(duplicates));

        assertThat(generateXorData(200, 0.5, 2).samples().stream()
                        .mapToDouble(face -> forest.rank(face.features()).best().probability())
                        .average()
                        .orElseThrow())
                .isLessThan(0.62);
    }

    @Test
    void isDeterministicAcrossThreadCountsAndSerialization(@TempDir Path directory) throws IOException {
        LabelledFeatures data = GaussianClusters.of(3, 1, 40, 30, 20);
        ForestTrainer trainer = RandomForest.trainer().trees(20).seed(5);
        ModelFile.save(trainer.train(data, Batch.serial()), Codecs.installed(), directory.resolve("forest"));

        Classifier loaded = ModelFile.load(Classifier.class, Codecs.installed(), directory.resolve("forest"));

        RandomForest parallel = trainer.train(data);
        assertThat(GaussianClusters.of(3, 2, 5, 5, 5).samples())
                .allSatisfy(face -> assertThat(loaded.rank(face.features())).isEqualTo(parallel.rank(face.features())));
    }

    @Property(seed = "1", tries = 20)
    void unprunedTreeFitsTrainingSetExactly(@ForAll long seed) {
        LabelledFeatures data = generateXorData(120, 0.5, seed);
        int[] labels = new TrainingSet(data, 0).labelIndices();
        int[] weights = new Random(seed).ints(labels.length, 1, 4).toArray();

        DecisionTree tree = new DecisionTreeBuilder(
                        BinnedFeature.binAll(data, Batch.serial()), labels, 2, weights, new Random(seed))
                .build();

        for (int i = 0; i < labels.length; i++) {
            assertThat(
                            DecisionTree.computeVotes(
                                    List.of(tree),
                                    data.samples().get(i).features().toArray(),
                                    2)[labels[i]])
                    .isEqualTo(1);
        }
    }

    @Test
    void identicalFeaturesYieldClassFrequencies() {
        FeatureVector constant = FeatureVector.of(SPACE, 1, 0, 0, 2);
        RandomForest forest = RandomForest.trainer()
                .trees(10)
                .train(LabelledFeatures.of(IntStream.range(0, 80)
                        .mapToObj(i -> new Sample(constant, i < 60 ? "a" : "b", "" + i))
                        .toList()));

        assertThat(forest.rank(constant).probability("a")).isCloseTo(0.75, within(0.05));
    }

    @Test
    void cyclicTreeIsInvalid() {
        assertThat(new DecisionTree(new int[] {0, DecisionTree.LEAF}, new float[2], new int[] {0, 0}).isValidFor(1, 2))
                .isFalse();
    }

    @Test
    void toStringSummarizesModel() {
        assertThat(RandomForest.trainer().trees(3).train(generateXorData(40, 0, 1)))
                .hasToString("RandomForest[treeCount=3, labelCount=2, featureCount=4]");
    }

    /** Labels each sample by the sign of the product of its first two features, flipped at {@code labelNoiseRate}. */
    private static LabelledFeatures generateXorData(int count, double labelNoiseRate, long seed) {
        Random random = new Random(seed);
        return LabelledFeatures.of(IntStream.range(0, count)
                .mapToObj(i -> {
                    float[] values = RandomArrays.generateGaussian(SPACE.length(), random);
                    return new Sample(
                            FeatureVector.of(SPACE, values),
                            "" + (values[0] * values[1] > 0 ^ random.nextDouble() < labelNoiseRate),
                            "" + i);
                })
                .toList());
    }
}
