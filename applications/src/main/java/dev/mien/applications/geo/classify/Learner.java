package dev.mien.applications.geo.classify;

import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Sample;
import dev.mien.classifiers.forest.RandomForest;
import dev.mien.classifiers.svm.BinaryProblem;
import dev.mien.classifiers.svm.Hyperplane;
import dev.mien.classifiers.svm.LinearSvm;
import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.batch.Batch;
import dev.mien.core.math.Lda;
import dev.mien.core.math.SparseVector;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The paper's three learning algorithms for region classifiers. */
public enum Learner {
    /**
     * Linear discriminant analysis. Unlike in the paper, it uses the shrinkage {@code d / (d + n)} for {@code n} faces
     * of dimension {@code d}.
     */
    LDA,
    /** A linear SVM with cost 1. Unlike in the paper, the inputs are scaled to a mean squared norm of 1. */
    SVM,
    /** A random forest of 150 trees. */
    FOREST;

    private static final String POSITIVE_LABEL = "inside";
    private static final String NEGATIVE_LABEL = "outside";

    /** Trains a binary classifier on two classes of equal size. The predicate is true for the positive class. */
    Predicate<float[]> fit(List<float[]> positiveRows, List<float[]> negativeRows, long seed) {
        List<float[]> rows =
                Stream.concat(positiveRows.stream(), negativeRows.stream()).toList();
        return switch (this) {
            case LDA -> fitLda(rows, positiveRows.size());
            case SVM -> fitSvm(rows, positiveRows.size(), seed);
            case FOREST -> fitForest(rows, positiveRows.size(), seed);
        };
    }

    private static Predicate<float[]> fitLda(List<float[]> rows, int positiveCount) {
        int dimension = rows.get(0).length;
        Lda lda = Lda.fit(
                        IntStream.range(0, rows.size())
                                .mapToObj(i -> new Lda.Row(rows.get(i), i < positiveCount ? 1 : 0))
                                .toList(),
                        2)
                .shrunk((double) dimension / (dimension + rows.size()));
        float positiveCentroid = lda.centre(1).orElseThrow()[0];
        return row -> lda.project(row)[0] * positiveCentroid > 0;
    }

    private static Predicate<float[]> fitSvm(List<float[]> rows, int positiveCount, long seed) {
        FeatureSpace space = createFeatureSpace(rows);
        List<BinaryProblem.Example> examples = IntStream.range(0, rows.size())
                .mapToObj(i -> new BinaryProblem.Example(FeatureVector.of(space, rows.get(i)), i < positiveCount, 1, 0))
                .toList();
        BinaryProblem problem = BinaryProblem.of(examples);
        Hyperplane hyperplane = LinearSvm.withCost(1 / problem.spread())
                .intercept(Math.sqrt(problem.spread()))
                .fit(problem, seed);
        return row -> hyperplane.score(SparseVector.of(row)) > 0;
    }

    private static Predicate<float[]> fitForest(List<float[]> rows, int positiveCount, long seed) {
        FeatureSpace space = createFeatureSpace(rows);
        RandomForest forest = RandomForest.trainer()
                .seed(seed)
                .train(
                        LabelledFeatures.of(IntStream.range(0, rows.size())
                                .mapToObj(i -> new Sample(
                                        FeatureVector.of(space, rows.get(i)),
                                        i < positiveCount ? POSITIVE_LABEL : NEGATIVE_LABEL,
                                        "" + i))
                                .toList()),
                        Batch.serial());
        int positiveIndex = forest.labels().indexOf(POSITIVE_LABEL);
        return row -> forest.votes(FeatureVector.of(space, row))[positiveIndex] > 0.5;
    }

    private static FeatureSpace createFeatureSpace(List<float[]> rows) {
        return FeatureSpace.of("geo-descriptor", 1, rows.get(0).length);
    }
}
