package dev.mien.classifiers.verify;

import dev.mien.classifiers.Folds;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Sample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Genuine and impostor pairs for cross-validation. Folds are person-disjoint, and no pair spans two folds. */
final class VerificationPairs {
    /** Two sample indices. A pair is genuine if both faces show the same person. */
    record Pair(int first, int second, boolean genuine, int fold) {}

    /** Prevents a person with many photos from dominating the genuine pairs. */
    private static final int MAX_GENUINE_PAIRS_PER_PERSON = 10;

    private static final int IMPOSTOR_DRAWS_PER_FOLD = 10_000;

    private final int[] folds;
    private final List<Pair> pairs = new ArrayList<>();

    VerificationPairs(LabelledFeatures data, long seed) {
        folds = Folds.of(data.map(face -> new Sample(face.features(), "", face.label())), Folds.COUNT, seed);
        Random random = new Random(seed);
        for (int fold = 0; fold < Folds.COUNT; fold++) {
            List<List<Integer>> people = groupByPerson(data, selectFacesInFold(fold));
            for (List<Integer> faces : people) {
                Collections.shuffle(faces, random);
                for (int i = 1; i < faces.size() && i <= MAX_GENUINE_PAIRS_PER_PERSON; i++) {
                    pairs.add(new Pair(faces.get(i - 1), faces.get(i), true, fold));
                }
            }
            pairs.addAll(sampleImpostorPairs(people, IMPOSTOR_DRAWS_PER_FOLD, fold, random));
        }
    }

    /** Samples impostor pairs from the entire data set, ignoring folds. */
    static Set<Pair> sampleAllImpostorPairs(LabelledFeatures data) {
        return sampleImpostorPairs(
                groupByPerson(data, IntStream.range(0, data.size())),
                Folds.COUNT * IMPOSTOR_DRAWS_PER_FOLD,
                0,
                new Random(0));
    }

    /** Groups the sample indices in {@code faces} by person. */
    static List<List<Integer>> groupByPerson(LabelledFeatures data, IntStream faces) {
        return List.copyOf(faces.boxed()
                .collect(Collectors.groupingBy(
                        face -> data.samples().get(face).label(), TreeMap::new, Collectors.toList()))
                .values());
    }

    private static Set<Pair> sampleImpostorPairs(List<List<Integer>> people, int drawCount, int fold, Random random) {
        Set<Pair> impostorPairs = new LinkedHashSet<>();
        for (int draw = 0; draw < drawCount; draw++) {
            int firstPerson = random.nextInt(people.size());
            int secondPerson = (firstPerson + 1 + random.nextInt(people.size() - 1)) % people.size();
            int a = people.get(firstPerson)
                    .get(random.nextInt(people.get(firstPerson).size()));
            int b = people.get(secondPerson)
                    .get(random.nextInt(people.get(secondPerson).size()));
            impostorPairs.add(new Pair(Math.min(a, b), Math.max(a, b), false, fold));
        }
        return impostorPairs;
    }

    /** Returns all pairs, ordered by fold. */
    List<Pair> all() {
        return pairs;
    }

    List<Pair> selectFold(int fold) {
        return pairs.stream().filter(pair -> pair.fold == fold).toList();
    }

    IntStream selectFacesInFold(int fold) {
        return IntStream.range(0, folds.length).filter(face -> folds[face] == fold);
    }

    IntStream selectFacesOutsideFold(int fold) {
        return IntStream.range(0, folds.length).filter(face -> folds[face] != fold);
    }

    /** Returns the area under the ROC curve: the probability that a genuine pair outscores an impostor pair. */
    double computeAuc(float[] scores) {
        double[] impostorScores = IntStream.range(0, scores.length)
                .filter(pairIndex -> !pairs.get(pairIndex).genuine)
                .mapToDouble(pairIndex -> scores[pairIndex])
                .sorted()
                .toArray();
        return IntStream.range(0, scores.length)
                .filter(pairIndex -> pairs.get(pairIndex).genuine)
                .map(pairIndex -> Arrays.binarySearch(impostorScores, scores[pairIndex]))
                .mapToDouble(
                        searchResult -> (searchResult < 0 ? -searchResult - 1.0 : searchResult) / impostorScores.length)
                .average()
                .orElseThrow();
    }
}
