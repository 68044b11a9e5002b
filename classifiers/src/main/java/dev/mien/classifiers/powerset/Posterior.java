package dev.mien.classifiers.powerset;

import dev.mien.core.Ranking;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A powerset's prediction for one face: the joint posterior over combinations, and each attribute's marginal. */
public final class Posterior {
    /**
     * One combination of attribute values and its posterior probability.
     *
     * @param values each attribute's value, by attribute name
     * @param probability the joint probability, in [0, 1]
     */
    public record Combination(Map<String, String> values, double probability) {
        /** Copies {@code values}, preserving the iteration order. */
        public Combination {
            values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
        }
    }

    private final CombinationIndex combinationIndex;
    private final double[] logits;
    private final double[] probabilities;

    Posterior(CombinationIndex combinationIndex, double[] logits) {
        this.combinationIndex = combinationIndex;
        this.logits = logits;
        this.probabilities = Ranking.softmax(logits);
    }

    /**
     * {@return the maximum a posteriori combination, which is the paper's prediction} Its values can differ from the
     * most probable values of the marginals.
     */
    public Combination best() {
        return createCombination(IntStream.range(0, logits.length).reduce(0, (a, b) -> logits[b] > logits[a] ? b : a));
    }

    /**
     * {@return all combinations observed in training, in descending order of probability} Unobserved combinations have
     * probability 0.
     */
    public List<Combination> combinations() {
        return IntStream.range(0, logits.length)
                .boxed()
                .sorted(Comparator.comparingDouble(index -> -logits[index]))
                .map(this::createCombination)
                .toList();
    }

    /**
     * {@return the marginal distribution of one attribute}
     *
     * @param attribute the attribute's name
     * @throws IllegalArgumentException if {@code attribute} is unknown
     */
    public Ranking of(String attribute) {
        AttributeMarginal marginal = combinationIndex.getMarginal(attribute);
        return Ranking.ofLogits(marginal.values(), marginal.marginalize(logits));
    }

    /** Returns the marginal of {@link #of} under a uniform prior over the attribute's values. */
    Ranking rankWithEqualPriors(String attribute) {
        AttributeMarginal marginal = combinationIndex.getMarginal(attribute);
        return Ranking.ofLogits(marginal.values(), marginal.subtractLogPriors(marginal.marginalize(logits)));
    }

    private Combination createCombination(int index) {
        return new Combination(combinationIndex.getValues(index), probabilities[index]);
    }

    @Override
    public String toString() {
        return combinationIndex.names().stream()
                .map(attribute -> attribute + ": " + of(attribute))
                .collect(Collectors.joining("; "));
    }
}
