package dev.mien.classifiers.internal.linear;

import dev.mien.classifiers.Folds;
import dev.mien.classifiers.svm.BinaryProblem;
import dev.mien.core.internal.Preconditions;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The label counts and per-person folds of a training set. They depend only on labels and identities, not on the
 * features or the sample order.
 */
public final class FoldAssignment {
    private final SortedMap<String, Integer> labelCounts = new TreeMap<>();
    private final Map<String, Integer> foldsByPerson;

    /**
     * Assigns the people to folds, given one entry per face.
     *
     * @throws IllegalArgumentException if there are fewer than two labels, or a label has fewer than two people
     */
    public FoldAssignment(List<Folds.LabelledPerson> faces, long seed) {
        faces.forEach(face -> labelCounts.merge(face.label(), 1, Integer::sum));
        Preconditions.checkArgument(
                labelCounts.size() > 1, "Training requires at least two labels; got %s", labelCounts.keySet());
        List<String> undersizedLabels = faces.stream()
                .distinct()
                .collect(Collectors.groupingBy(Folds.LabelledPerson::label, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .filter(entry -> entry.getValue() < TrainingSet.MIN_PEOPLE)
                .map(Map.Entry::getKey)
                .toList();
        Preconditions.checkArgument(
                undersizedLabels.isEmpty(),
                "Each label requires faces of at least %d people, but these have one: %s."
                        + " Add faces or remove those labels",
                TrainingSet.MIN_PEOPLE,
                undersizedLabels);
        this.foldsByPerson = Folds.assignPeople(faces, BinaryProblem.FOLD_COUNT, seed);
    }

    /** Returns the number of faces per label, sorted by label. */
    public SortedMap<String, Integer> labelCounts() {
        return Collections.unmodifiableSortedMap(labelCounts);
    }

    /** Returns each person's fold. */
    public Map<String, Integer> foldsByPerson() {
        return Collections.unmodifiableMap(foldsByPerson);
    }
}
