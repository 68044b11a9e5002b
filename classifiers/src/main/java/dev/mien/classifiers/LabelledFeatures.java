package dev.mien.classifiers;

import dev.mien.core.FeatureSpace;
import dev.mien.core.internal.Preconditions;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** An immutable, non-empty dataset of labeled feature vectors in one feature space. */
public final class LabelledFeatures {
    private final List<Sample> samples;
    private final String terms;

    private LabelledFeatures(List<Sample> samples, String terms) {
        Preconditions.checkArgument(!samples.isEmpty(), "samples is empty; expected at least one labeled face");
        this.samples = List.copyOf(samples);
        this.terms = terms;
        FeatureSpace space = samples.get(0).features().space();
        samples.forEach(sample -> space.checkContains(sample.features()));
    }

    /**
     * {@return a dataset of the given samples}
     *
     * @param samples the samples; the list is copied
     * @throws IllegalArgumentException if {@code samples} is empty or has more than one feature space
     */
    public static LabelledFeatures of(List<Sample> samples) {
        return new LabelledFeatures(samples, "");
    }

    /**
     * {@return a copy with the given terms of use}
     *
     * @param terms the data's terms of use, which trained models record in their provenance
     */
    public LabelledFeatures withTerms(String terms) {
        return new LabelledFeatures(samples, terms);
    }

    /** {@return the terms of use, or an empty string if none were set} */
    public String terms() {
        return terms;
    }

    /** {@return the samples, in their original order} */
    public List<Sample> samples() {
        return samples;
    }

    /** {@return the number of samples} */
    public int size() {
        return samples.size();
    }

    /** {@return the number of distinct people} */
    public long people() {
        return samples.stream().map(Sample::person).distinct().count();
    }

    /** {@return the feature space of all samples} */
    public FeatureSpace space() {
        return samples.get(0).features().space();
    }

    /** {@return the distinct labels, sorted} */
    public List<String> labels() {
        return List.copyOf(counts().keySet());
    }

    /** {@return the number of samples per label, sorted by label} */
    public SortedMap<String, Integer> counts() {
        SortedMap<String, Integer> counts = new TreeMap<>();
        samples.forEach(sample -> counts.merge(sample.label(), 1, Integer::sum));
        return counts;
    }

    /** {@return the number of distinct people per label, sorted by label} */
    public SortedMap<String, Integer> peoplePerLabel() {
        return samples.stream()
                .collect(Collectors.groupingBy(
                        Sample::label,
                        TreeMap::new,
                        Collectors.mapping(
                                Sample::person, Collectors.collectingAndThen(Collectors.toSet(), Set::size))));
    }

    /**
     * {@return a dataset of transformed samples, with the same terms of use}
     *
     * @param mapper transforms each sample, for example by replacing its label
     * @throws IllegalArgumentException if the results have more than one feature space
     */
    public LabelledFeatures map(UnaryOperator<Sample> mapper) {
        return new LabelledFeatures(samples.stream().map(mapper).toList(), terms);
    }

    /**
     * {@return each sample's label, parsed by {@link Sample#number()}}
     *
     * @throws IllegalArgumentException if a label is not numeric
     */
    public double[] numbers() {
        return samples.stream().mapToDouble(Sample::number).toArray();
    }

    /**
     * {@return the subset of samples whose index matches a predicate}
     *
     * @param indexFilter tests each sample index, in ascending order
     * @throws IllegalArgumentException if no index matches
     */
    public LabelledFeatures select(IntPredicate indexFilter) {
        return new LabelledFeatures(
                IntStream.range(0, size())
                        .filter(indexFilter)
                        .mapToObj(samples::get)
                        .toList(),
                terms);
    }

    @Override
    public String toString() {
        return "LabelledFeatures[faces=" + size() + ", labels=" + counts().size() + ", space=" + space() + "]";
    }
}
