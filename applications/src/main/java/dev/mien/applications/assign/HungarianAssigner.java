package dev.mien.applications.assign;

import dev.mien.applications.births.FirstNames;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.math.HungarianAlgorithm;
import dev.mien.core.internal.math.MatchingMarginals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the maximum-weight matching, and computes each face's confidence by marginalizing over all matchings. */
record HungarianAssigner<F>(Compatibility<F> compatibility, double confidenceThreshold, double absenceProbability)
        implements Assigner<F> {
    @Override
    public Assignment assign(List<F> faces, List<String> names) {
        Preconditions.checkInRange("faces.size()", faces.size(), 0, MAX_INPUT_SIZE);
        Preconditions.checkInRange("names.size()", names.size(), 0, MAX_INPUT_SIZE);
        List<String> firstNames = names.stream()
                .map(name -> FirstNames.parseFirstName(name).orElse(""))
                .toList();
        // The last name to be assigned has |faceCount - nameCount| + 1 candidate faces, or vice versa.
        double priorLogOdds =
                Math.log((1 - absenceProbability) / absenceProbability / (Math.abs(faces.size() - names.size()) + 1));
        double[][] logWeights = Arrays.stream(compatibility.scores(faces, firstNames))
                .map(faceScores -> Arrays.stream(faceScores)
                        .map(score -> score + priorLogOdds)
                        .toArray())
                .toArray(double[][]::new);
        int[] matching = HungarianAlgorithm.findMaxWeightMatching(logWeights);
        double[][] marginals = MatchingMarginals.computeMarginals(logWeights);
        List<Assignment.Answer> answers = IntStream.range(0, faces.size())
                .mapToObj(faceIndex -> createAnswer(names, matching[faceIndex], marginals[faceIndex]))
                .toList();
        List<String> unassigned = new ArrayList<>(names);
        answers.forEach(answer -> answer.name().ifPresent(unassigned::remove));
        return new Assignment(
                answers,
                unassigned,
                IntStream.range(0, names.size())
                        .filter(nameIndex -> !compatibility.isKnownName(firstNames.get(nameIndex)))
                        .mapToObj(names::get)
                        .toList());
    }

    /** Sums the marginals of names that are equal ignoring case. "Dana Smith" and "Dana Jones" stay distinct. */
    private Assignment.Answer createAnswer(List<String> names, int matchedIndex, double[] marginals) {
        if (matchedIndex == HungarianAlgorithm.UNMATCHED) {
            return new Assignment.Answer(
                    Optional.empty(), Math.max(0, 1 - Arrays.stream(marginals).sum()), Optional.empty());
        }
        String matchedName = names.get(matchedIndex);
        double confidence = IntStream.range(0, marginals.length)
                .filter(nameIndex -> names.get(nameIndex).strip().equalsIgnoreCase(matchedName.strip()))
                .mapToDouble(nameIndex -> marginals[nameIndex])
                .sum();
        return new Assignment.Answer(
                Optional.of(matchedName),
                Math.min(1, confidence),
                Optional.of(matchedName).filter(unused -> confidence >= confidenceThreshold));
    }
}
