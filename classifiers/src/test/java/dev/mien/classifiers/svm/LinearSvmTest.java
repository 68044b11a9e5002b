package dev.mien.classifiers.svm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import de.bwaldvogel.liblinear.Feature;
import de.bwaldvogel.liblinear.FeatureNode;
import de.bwaldvogel.liblinear.Linear;
import de.bwaldvogel.liblinear.Model;
import de.bwaldvogel.liblinear.Parameter;
import de.bwaldvogel.liblinear.Problem;
import de.bwaldvogel.liblinear.SolverType;
import dev.mien.classifiers.GaussianClusters;
import dev.mien.classifiers.svm.BinaryProblem.Example;
import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.testing.RandomArrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class LinearSvmTest {
    private static final int LENGTH = 24;
    private static final FeatureSpace SPACE = FeatureSpace.of("test", 1, LENGTH);
    private static final double TOLERANCE = 1e-9;

    @Property(seed = "1", tries = 25)
    void agreesWithLiblinear(
            @ForAll long seed,
            @ForAll @IntRange(max = 2) int intercept,
            @ForAll @IntRange(min = -2, max = 0) int costExponent) {
        List<Example> examples = generateExamples(seed, 1, 1);
        double cost = Math.pow(10, costExponent);
        Hyperplane hyperplane = LinearSvm.withCost(cost)
                .tolerance(TOLERANCE)
                .intercept(intercept)
                .fit(BinaryProblem.of(examples), seed);
        assertHyperplanesClose(hyperplane, fitWithLiblinear(examples, new float[LENGTH], cost, intercept));
    }

    @Property(seed = "2", tries = 25)
    void integerWeightEqualsReplication(@ForAll long seed) {
        List<Example> examples = generateExamples(seed, 0, 3);
        Hyperplane hyperplane = LinearSvm.withCost(0.3).tolerance(TOLERANCE).fit(BinaryProblem.of(examples), seed);
        assertHyperplanesClose(hyperplane, fitWithLiblinear(examples, new float[LENGTH], 0.3, 0));
    }

    @Property(seed = "3", tries = 15)
    void foldFitEqualsSeparateFitOnCenteredTrainingRows(@ForAll long seed, @ForAll @IntRange(max = 2) int intercept) {
        List<Example> examples = generateExamples(seed, 1, 2);
        BinaryProblem problem = BinaryProblem.of(examples, FoldMeans.of(examples));
        CrossFit fit = LinearSvm.withCost(0.1)
                .tolerance(TOLERANCE)
                .intercept(intercept)
                .crossFit(problem, seed);
        assertHyperplanesClose(fit.fullFit(), fitWithLiblinear(examples, computeMean(examples), 0.1, intercept));
        for (int fold = 0; fold < BinaryProblem.FOLD_COUNT; fold++) {
            List<Example> trainingExamples = problem.without(fold).examples();
            assertHyperplanesClose(
                    fit.foldFits().get(fold),
                    fitWithLiblinear(trainingExamples, computeMean(trainingExamples), 0.1, intercept));
            assertThat(problem.without(fold).means().overallMean())
                    .containsExactly(computeMean(trainingExamples), within(1e-5f));
        }
    }

    private static float[] computeMean(List<Example> examples) {
        float[] mean = new float[LENGTH];
        examples.forEach(example -> example.features().values().addTo(mean, 1f / examples.size()));
        return mean;
    }

    @Test
    void balancingGivesEachClassHalfTheWeight() {
        BinaryProblem balanced = GaussianClusters.createBinaryProblem(GaussianClusters.of(1, 0, 2, 18))
                .balanced();
        assertThat(balanced.examples().get(0).weight()).isCloseTo(5, within(1e-9));
        assertThat(balanced.examples().get(19).weight()).isCloseTo(10 / 18.0, within(1e-9));
    }

    private static List<Example> generateExamples(long seed, int minWeight, int maxWeight) {
        Random random = new Random(seed);
        return IntStream.range(0, 80)
                .mapToObj(i -> {
                    float[] values = RandomArrays.generateSparse(LENGTH, random);
                    values[0] += i % 3 == 0 ? 1 : -1;
                    return new Example(
                            FeatureVector.of(SPACE, values),
                            i % 3 == 0,
                            random.nextInt(minWeight, maxWeight + 1),
                            i % 5);
                })
                .toList();
    }

    private static void assertHyperplanesClose(Hyperplane actual, Hyperplane expected) {
        assertThat(actual.weights()).containsExactly(expected.weights(), within(2e-3f));
        assertThat(actual.offset()).isCloseTo(expected.offset(), within(4e-3f));
    }

    /** The reference: LIBLINEAR's primal solver on explicitly centered rows, each replicated by its integer weight. */
    private static Hyperplane fitWithLiblinear(List<Example> weighted, float[] center, double cost, double intercept) {
        List<Example> examples = weighted.stream()
                .flatMap(e -> Collections.nCopies((int) e.weight(), e).stream())
                .toList();
        Problem problem = new Problem();
        problem.l = examples.size();
        problem.n = LENGTH + 1;
        problem.bias = -1;
        problem.y = examples.stream().mapToDouble(Example::sign).toArray();
        problem.x = examples.stream()
                .map(e -> e.features().toArray())
                .map(values -> IntStream.rangeClosed(0, LENGTH)
                        .mapToObj(i -> new FeatureNode(i + 1, i < LENGTH ? values[i] - center[i] : intercept))
                        .toArray(Feature[]::new))
                .toArray(Feature[][]::new);
        Linear.disableDebugOutput();
        Model model = Linear.train(problem, new Parameter(SolverType.L2R_L2LOSS_SVC, cost, 1e-7));
        float[] weights = new float[LENGTH];
        for (int i = 0; i < LENGTH; i++) {
            weights[i] = (float) (model.getLabels()[0] * model.getFeatureWeights()[i]);
        }
        return new Hyperplane(weights, (float) (model.getLabels()[0] * model.getFeatureWeights()[LENGTH] * intercept
                - RandomArrays.dot(weights, center)));
    }
}
