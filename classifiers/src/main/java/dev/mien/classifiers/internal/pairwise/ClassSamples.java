package dev.mien.classifiers.internal.pairwise;

import dev.mien.classifiers.Sample;
import dev.mien.classifiers.internal.linear.FoldAssignment;
import dev.mien.classifiers.svm.BinaryProblem;
import dev.mien.classifiers.svm.FoldMeans;
import dev.mien.core.internal.store.Fingerprint;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One label's faces and their folds, for a {@link PairwisePlan}. Faces are sorted by feature hash, so the order is
 * independent of the input order. Instances are immutable.
 */
public final class ClassSamples {
    private record FoldedSample(Sample sample, long featureHash, int fold) {}

    private final String label;
    private final List<FoldedSample> faces;
    private final String key;

    private ClassSamples(String label, List<FoldedSample> faces) {
        this.label = label;
        this.faces = faces;
        this.key = Fingerprint.of(
                label, faces.stream().map(face -> face.featureHash + face.fold).toList());
    }

    /**
     * Groups faces by label, in sorted label order.
     *
     * @param foldsByPerson the fold of every person, from a {@link FoldAssignment}
     */
    public static List<ClassSamples> groupByLabel(List<Sample> samples, Map<String, Integer> foldsByPerson) {
        SortedMap<String, List<FoldedSample>> facesByLabel = new TreeMap<>();
        for (Sample sample : samples) {
            int fold = Objects.requireNonNull(
                    foldsByPerson.get(sample.person()),
                    () -> "foldsByPerson has no entry for the person " + sample.person());
            facesByLabel
                    .computeIfAbsent(sample.label(), unused -> new ArrayList<>())
                    .add(new FoldedSample(sample, sample.features().values().computeHash(), fold));
        }
        facesByLabel
                .values()
                .forEach(faces -> faces.sort(
                        Comparator.comparingLong(FoldedSample::featureHash).thenComparingInt(FoldedSample::fold)));
        return facesByLabel.entrySet().stream()
                .map(entry -> new ClassSamples(entry.getKey(), entry.getValue()))
                .toList();
    }

    /** Returns the label of these faces. */
    public String label() {
        return label;
    }

    /** Computes the centering reference of this label alone. */
    public CenteringReference computeCentering() {
        return new CenteringReference(FoldMeans.of(streamExamples(true).toList()), List.of(key));
    }

    /** Returns a fingerprint of the label, the feature vectors and their folds. */
    String key() {
        return key;
    }

    /** Returns the first {@code maxCount} faces, which the hash order makes a pseudorandom sample. */
    ClassSamples limit(int maxCount) {
        return maxCount < faces.size() ? new ClassSamples(label, faces.subList(0, maxCount)) : this;
    }

    List<Sample> samples() {
        return faces.stream().map(FoldedSample::sample).toList();
    }

    Stream<BinaryProblem.Example> streamExamples(boolean positive) {
        return faces.stream().map(face -> new BinaryProblem.Example(face.sample.features(), positive, 1, face.fold));
    }
}
