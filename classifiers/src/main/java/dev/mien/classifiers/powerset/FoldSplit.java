package dev.mien.classifiers.powerset;

import dev.mien.core.math.Lda;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The training and held-out faces of one fold, as coefficients of a PCA fitted to the training faces only. */
final class FoldSplit {
    private final int[] labels;
    private final int classCount;
    private final int[] trainingIndices;
    private final int[] heldOutIndices;
    private final float[][] coefficients;

    /** Holds out the faces that fail {@code isTraining}, except those whose class has no training face. */
    FoldSplit(float[][] coefficients, int[] labels, int classCount, IntPredicate isTraining) {
        this.labels = labels;
        this.classCount = classCount;
        this.trainingIndices =
                IntStream.range(0, labels.length).filter(isTraining).toArray();
        boolean[] present = new boolean[classCount];
        Arrays.stream(trainingIndices).forEach(faceIndex -> present[labels[faceIndex]] = true);
        this.heldOutIndices = IntStream.range(0, labels.length)
                .filter(faceIndex -> !isTraining.test(faceIndex) && present[labels[faceIndex]])
                .toArray();
        this.coefficients = coefficients;
    }

    /** Fits LDA to the leading {@code componentCount} principal components of the training faces. */
    Lda fitLda(int componentCount) {
        return Lda.fit(
                () -> Arrays.stream(trainingIndices)
                        .mapToObj(faceIndex ->
                                new Lda.Row(Arrays.copyOf(coefficients[faceIndex], componentCount), labels[faceIndex]))
                        .iterator(),
                classCount);
    }

    /** Creates a k-nearest-neighbor scorer over the projected training faces. */
    KnnScorer createKnnScorer(Lda lda, int componentCount, int neighborCount) {
        return new KnnScorer(
                projectFaces(trainingIndices, lda, componentCount),
                Arrays.stream(trainingIndices)
                        .map(faceIndex -> labels[faceIndex])
                        .toArray(),
                classCount,
                neighborCount);
    }

    /** Projects the held-out faces into the LDA subspace. */
    float[][] projectHeldOut(Lda lda, int componentCount) {
        return projectFaces(heldOutIndices, lda, componentCount);
    }

    /** Returns the class index of a held-out face. */
    int getHeldOutLabel(int heldOutIndex) {
        return labels[heldOutIndices[heldOutIndex]];
    }

    private float[][] projectFaces(int[] faceIndices, Lda lda, int componentCount) {
        return Arrays.stream(faceIndices)
                .mapToObj(faceIndex -> lda.project(Arrays.copyOf(coefficients[faceIndex], componentCount)))
                .toArray(float[][]::new);
    }
}
