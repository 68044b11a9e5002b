package dev.mien.classifiers;

import dev.mien.core.internal.CaseInsensitiveSeeds;
import dev.mien.core.internal.Preconditions;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Stratified group k-fold assignment: all faces of a person are in one fold, and each label is distributed evenly
 * across the folds.
 */
public final class Folds {
    /** The default number of folds. */
    public static final int COUNT = 5;

    /**
     * The properties of one face that determine the fold assignment.
     *
     * @param label the class label, used for stratification
     * @param person the identity, used for grouping
     */
    public record LabelledPerson(String label, String person) {}

    private Folds() {}

    /**
     * {@return the label and person of each face, in sample order}
     *
     * @param data the labeled faces
     */
    public static List<LabelledPerson> listLabelledPeople(LabelledFeatures data) {
        return data.samples().stream()
                .map(face -> new LabelledPerson(face.label(), face.person()))
                .toList();
    }

    /**
     * Assigns folds for regression, stratified by quantile so that each fold covers the range of the targets.
     *
     * @param data faces with {@linkplain Sample#number() numeric} labels
     * @param foldCount the number of folds, at least 2
     * @param seed the random seed
     * @return each face's fold, in {@code [0, foldCount)}
     * @throws IllegalArgumentException if {@code foldCount} is less than 2 or a label is not numeric
     */
    public static int[] ofNumbers(LabelledFeatures data, int foldCount, long seed) {
        double[] sorted = Arrays.stream(data.numbers()).sorted().toArray();
        int stratumSize = Math.max(4 * foldCount, sorted.length / 50);
        return of(
                data.map(face -> face.withLabel("" + Arrays.binarySearch(sorted, face.number()) / stratumSize)),
                foldCount,
                seed);
    }

    /**
     * Assigns folds, stratified by label. A person with several labels is stratified by the rarest of them. Otherwise a
     * label's folds depend only on its own people and the seed, so adding labels does not change them.
     *
     * @param data the labeled faces
     * @param foldCount the number of folds, at least 2
     * @param seed the random seed
     * @return each face's fold, in {@code [0, foldCount)}
     * @throws IllegalArgumentException if {@code foldCount} is less than 2
     */
    public static int[] of(LabelledFeatures data, int foldCount, long seed) {
        return mapToFaces(data, assignPeople(listLabelledPeople(data), foldCount, seed));
    }

    /**
     * {@return each face's fold, in sample order}
     *
     * @param data the labeled faces
     * @param foldOfPerson the fold of every person in {@code data}
     */
    public static int[] mapToFaces(LabelledFeatures data, Map<String, Integer> foldOfPerson) {
        return data.samples().stream()
                .map(Sample::person)
                .mapToInt(foldOfPerson::get)
                .toArray();
    }

    /**
     * Computes the assignment of {@link #of} per person, without feature vectors.
     *
     * @param labelledPeople one entry per face
     * @param foldCount the number of folds, at least 2
     * @param seed the random seed
     * @return each person's fold, in {@code [0, foldCount)}
     * @throws IllegalArgumentException if {@code foldCount} is less than 2
     */
    public static Map<String, Integer> assignPeople(List<LabelledPerson> labelledPeople, int foldCount, long seed) {
        Preconditions.checkAtLeast("foldCount", foldCount, 2);
        Map<String, List<LabelledPerson>> facesByPerson =
                labelledPeople.stream().collect(Collectors.groupingBy(LabelledPerson::person));
        Map<String, Integer> labelCounts =
                labelledPeople.stream().collect(Collectors.toMap(LabelledPerson::label, face -> 1, Integer::sum));
        Comparator<String> rarestFirst =
                Comparator.<String, Integer>comparing(labelCounts::get).thenComparing(CaseInsensitiveSeeds.ORDER);
        List<List<LabelledPerson>> orderedPeople = facesByPerson.values().stream()
                .sorted(Comparator.<List<LabelledPerson>>comparingInt(faces -> -faces.size())
                        .thenComparingLong(faces ->
                                CaseInsensitiveSeeds.derive(seed, faces.get(0).person())))
                .toList();
        Map<String, int[]> foldSizes = new HashMap<>();
        Map<String, Integer> foldOfPerson = new HashMap<>();
        for (List<LabelledPerson> faces : orderedPeople) {
            String label =
                    faces.stream().map(LabelledPerson::label).min(rarestFirst).orElseThrow();
            int fold = findSmallestFold(
                    foldSizes.computeIfAbsent(label, unused -> new int[foldCount]),
                    CaseInsensitiveSeeds.derive(seed, label));
            faces.forEach(face -> foldSizes.computeIfAbsent(face.label(), unused -> new int[foldCount])[fold]++);
            foldOfPerson.put(faces.get(0).person(), fold);
        }
        return foldOfPerson;
    }

    /** Breaks ties from a label-dependent start index, so that rare labels do not accumulate in fold 0. */
    private static int findSmallestFold(int[] foldSizes, long tieBreaker) {
        int smallest = Math.floorMod(tieBreaker, foldSizes.length);
        for (int step = 1, first = smallest; step < foldSizes.length; step++) {
            int fold = (first + step) % foldSizes.length;
            smallest = foldSizes[fold] < foldSizes[smallest] ? fold : smallest;
        }
        return smallest;
    }
}
