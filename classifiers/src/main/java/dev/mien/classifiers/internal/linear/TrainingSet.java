package dev.mien.classifiers.internal.linear;

import dev.mien.classifiers.Folds;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.svm.BinaryProblem;
import dev.mien.classifiers.svm.BinaryTrainer;
import dev.mien.classifiers.svm.FoldMeans;
import dev.mien.core.store.Provenance;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Labeled faces with label indices and folds, for trainers that reduce a multiclass problem to binary problems. */
public final class TrainingSet {
    /** The minimum number of people per label: one for training and one for validation. */
    public static final int MIN_PEOPLE = 2;

    private final LabelledFeatures data;
    private final List<String> labels;
    private final int[] labelIndices;
    private final int[][] faceIndicesByLabel;
    private final int[] folds;
    private final long seed;

    /**
     * Indexes the labels in sorted order and assigns the faces to folds.
     *
     * @throws IllegalArgumentException if there are fewer than two labels, or a label has fewer than two people
     */
    public TrainingSet(LabelledFeatures data, long seed) {
        this(
                data,
                Folds.mapToFaces(data, new FoldAssignment(Folds.listLabelledPeople(data), seed).foldsByPerson()),
                seed);
    }

    /** Uses an existing assignment, with one element of {@code folds} per face. */
    public TrainingSet(LabelledFeatures data, int[] folds, long seed) {
        this.data = data;
        this.seed = seed;
        this.labels = data.labels();
        this.labelIndices = data.samples().stream()
                .mapToInt(sample -> Collections.binarySearch(labels, sample.label()))
                .toArray();
        this.faceIndicesByLabel = IntStream.range(0, labels.size())
                .mapToObj(label -> IntStream.range(0, labelIndices.length)
                        .filter(i -> labelIndices[i] == label)
                        .toArray())
                .toArray(int[][]::new);
        this.folds = folds.clone();
    }

    /** Returns the labeled faces. */
    public LabelledFeatures data() {
        return data;
    }

    /** Returns the sorted labels, to which label indices refer. */
    public List<String> labels() {
        return labels;
    }

    /** Returns a copy of each face's label index. */
    public int[] labelIndices() {
        return labelIndices.clone();
    }

    /** Returns a copy of the indices of one label's faces. */
    public int[] faceIndices(int label) {
        return faceIndicesByLabel[label].clone();
    }

    /** Creates a binary example of weight 1 from a face. */
    public BinaryProblem.Example createExample(int faceIndex, boolean positive) {
        return new BinaryProblem.Example(data.samples().get(faceIndex).features(), positive, 1, folds[faceIndex]);
    }

    /** Computes the overall and the per-fold means of the feature vectors. */
    public FoldMeans computeMeans() {
        return FoldMeans.of(IntStream.range(0, labelIndices.length)
                .mapToObj(faceIndex -> createExample(faceIndex, true))
                .toList());
    }

    /** Creates the provenance of a model trained on this set by {@code method}. */
    public Provenance createProvenance(BinaryTrainer method, Map<String, ?> parameters) {
        Map<String, Object> merged = new TreeMap<>(method.parameters());
        merged.putAll(parameters);
        return Provenance.of(merged, data.counts(), data.terms());
    }

    long seed() {
        return seed;
    }
}
