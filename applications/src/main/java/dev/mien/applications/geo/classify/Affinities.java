package dev.mien.applications.geo.classify;

import dev.mien.applications.geo.chance.Chance;
import dev.mien.applications.geo.faces.Descriptor;
import dev.mien.core.internal.Preconditions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** The acceptance rates of one-versus-rest region classifiers on held-out faces. Immutable. */
public final class Affinities {
    private final Learner learner;
    private final Descriptor descriptor;
    private final List<String> regions;
    private final int[] faceCounts;
    private final double[][] acceptRates;
    private final Chance chance;

    Affinities(
            Learner learner,
            Descriptor descriptor,
            List<String> regions,
            int[] faceCounts,
            double[][] acceptRates,
            Chance chance) {
        this.learner = learner;
        this.descriptor = descriptor;
        this.regions = regions;
        this.faceCounts = faceCounts;
        this.acceptRates = acceptRates;
        this.chance = chance;
    }

    /** {@return the learning algorithm of the classifiers} */
    public Learner learner() {
        return learner;
    }

    /** {@return the descriptor that the classifiers take as input} */
    public Descriptor descriptor() {
        return descriptor;
    }

    /** {@return the sorted region names} */
    public List<String> regions() {
        return regions;
    }

    /** {@return the permutation test of the classifiers' summed recall} */
    public Chance chance() {
        return chance;
    }

    /**
     * Counts a region's training and test faces.
     *
     * @param region one of {@link #regions()}
     * @return the face count
     * @throws IllegalArgumentException if there is no such region
     */
    public int faces(String region) {
        return faceCounts[indexOf(region)];
    }

    /**
     * Returns the rate at which one region's classifier accepts the test faces of a region.
     *
     * @param classifierRegion the positive class of the classifier
     * @param region the region of the test faces
     * @return the acceptance rate, in [0, 1]
     * @throws IllegalArgumentException if either argument is not one of {@link #regions()}
     */
    public double affinity(String classifierRegion, String region) {
        return acceptRates[indexOf(classifierRegion)][indexOf(region)];
    }

    /**
     * Computes the balanced accuracy of a region's classifier: the mean of its recall and specificity.
     *
     * @param region one of {@link #regions()}
     * @return the accuracy, in [0, 1]; chance level is 0.5
     * @throws IllegalArgumentException if there is no such region
     */
    public double accuracy(String region) {
        int regionIndex = indexOf(region);
        double falseAcceptCount = IntStream.range(0, faceCounts.length)
                .filter(k -> k != regionIndex)
                .mapToDouble(k -> acceptRates[regionIndex][k] * faceCounts[k])
                .sum();
        return (acceptRates[regionIndex][regionIndex]
                        + 1
                        - falseAcceptCount / (Arrays.stream(faceCounts).sum() - faceCounts[regionIndex]))
                / 2;
    }

    /** {@return the mean balanced accuracy of all classifiers, in [0, 1]} */
    public double accuracy() {
        return regions.stream().mapToDouble(this::accuracy).average().orElseThrow();
    }

    /**
     * Orders the regions so that similar ones form blocks in the affinity matrix.
     *
     * @return the largest region, then greedily the remaining region with the highest mutual affinity to its
     *     predecessor
     */
    public List<String> orderRegionsByAffinity() {
        List<String> remaining = new ArrayList<>(regions);
        List<String> ordered = new ArrayList<>();
        for (Comparator<String> comparator = Comparator.comparingInt(this::faces); !remaining.isEmpty(); ) {
            String last = Collections.max(remaining, comparator);
            ordered.add(last);
            remaining.remove(last);
            comparator = Comparator.comparingDouble(other -> affinity(last, other) + affinity(other, last));
        }
        return ordered;
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "Affinities[%s on %s, regions=%d, accuracy=%.3f]",
                learner,
                descriptor,
                regions.size(),
                accuracy());
    }

    private int indexOf(String region) {
        int index = Collections.binarySearch(regions, region);
        Preconditions.checkArgument(index >= 0, "region is \"%s\", but must be one of %s", region, regions);
        return index;
    }
}
