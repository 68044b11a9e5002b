package dev.mien.applications.geo.classify;

import dev.mien.applications.geo.chance.Chance;
import dev.mien.applications.geo.faces.Descriptor;
import dev.mien.applications.geo.faces.GeoFace;
import dev.mien.applications.geo.faces.GeoFaces;
import dev.mien.applications.geo.survey.Division;
import dev.mien.applications.internal.geo.math.DistinctSampler;
import dev.mien.applications.internal.geo.math.PermutationTest;
import dev.mien.applications.names.AverageFaces;
import dev.mien.core.batch.Batch;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.Seeds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * A train-test split of a division's faces, for measuring one-versus-rest region classifiers. Immutable.
 *
 * <p>Each classifier trains on up to 1,500 faces per class, as in the paper. Unlike in the paper, a smaller region
 * trains on half of its faces, up to 1,500 of the others are its test set, each photo contributes one face, and a
 * region requires twice the minimum face count.
 */
public final class RegionStudy {
    private static final int MAX_FACES_PER_CLASS = 1500;

    /** A region's faces in random order. The second half is never used for training. */
    private record RegionSamples(String region, List<GeoFace> faces) {
        List<GeoFace> trainingFaces() {
            return faces.subList(0, faces.size() / 2);
        }

        List<GeoFace> testFaces() {
            return faces.subList(faces.size() / 2, Math.min(faces.size(), faces.size() / 2 + MAX_FACES_PER_CLASS));
        }
    }

    private final List<Descriptor> descriptors;
    private final Division division;
    private final int minRegionSize;
    private final long seed;
    private final Batch batch;
    private final List<RegionSamples> regionSamples = new ArrayList<>();

    /**
     * Splits the faces. Most callers use {@link dev.mien.applications.geo.GeoAnalysis#classifiers} instead.
     *
     * @param collection the faces
     * @param division the assignment of faces to regions
     * @param minFaceCount the minimum size of a region's training set and of its test set, at least 20
     * @param seed the seed of the split, the training and the permutation test
     * @param batch the executor and progress listener
     * @throws IllegalArgumentException if {@code minFaceCount} is below 20
     */
    public RegionStudy(GeoFaces collection, Division division, int minFaceCount, long seed, Batch batch) {
        this.descriptors = collection.descriptors();
        this.division = division;
        this.minRegionSize = 2 * Preconditions.checkAtLeast("minFaceCount", minFaceCount, AverageFaces.MIN_PEOPLE);
        this.seed = seed;
        this.batch = batch;
        List<GeoFace> sample =
                new DistinctSampler(seed).drawSample(collection.faces(), GeoFace::photo, Integer.MAX_VALUE);
        division.groupFaces(sample, minRegionSize, batch)
                .forEach((region, faces) -> regionSamples.add(new RegionSamples(region, faces)));
    }

    /** {@return the division that defines the regions} */
    public Division division() {
        return division;
    }

    /** {@return the sorted names of the regions that have twice the minimum face count} */
    public List<String> regions() {
        return regionSamples.stream().map(RegionSamples::region).toList();
    }

    /**
     * Trains and tests each region's classifier. The paper reports the best accuracy for LDA on LBP.
     *
     * @param learner the learning algorithm
     * @param descriptor the input features
     * @return the acceptance rates on the test faces
     * @throws IllegalArgumentException if there are fewer than two {@link #regions()}, or the faces lack the descriptor
     */
    public Affinities measure(Learner learner, Descriptor descriptor) {
        Preconditions.checkArgument(
                regionSamples.size() > 1,
                "Classifiers require at least 2 regions with %d faces each, but division %s has %s",
                minRegionSize,
                division.name(),
                regions());
        Preconditions.checkArgument(
                descriptors.contains(descriptor),
                "descriptor is %s, but the faces have only %s",
                descriptor,
                descriptors);
        List<GeoFace> testFaces = regionSamples.stream()
                .flatMap(samples -> samples.testFaces().stream())
                .toList();
        List<BitSet> accepted =
                batch.map(learner + " on " + descriptor + " by " + division.name(), regionSamples, samples -> {
                    Predicate<float[]> classifier = fitOneVsRest(
                            samples, learner, face -> face.appearance().values(descriptor));
                    BitSet decisions = new BitSet();
                    IntStream.range(0, testFaces.size())
                            .forEach(i -> decisions.set(
                                    i,
                                    classifier.test(
                                            testFaces.get(i).appearance().values(descriptor))));
                    return decisions;
                });
        int[] regionIndices = IntStream.range(0, regionSamples.size())
                .flatMap(k -> regionSamples.get(k).testFaces().stream().mapToInt(face -> k))
                .toArray();
        int[] testCounts = regionSamples.stream()
                .mapToInt(samples -> samples.testFaces().size())
                .toArray();
        double[][] acceptRates = new double[regionSamples.size()][regionSamples.size()];
        for (int k = 0; k < acceptRates.length; k++) {
            double[] row = acceptRates[k];
            accepted.get(k).stream().forEach(i -> row[regionIndices[i]]++);
            Arrays.setAll(row, other -> row[other] / testCounts[other]);
        }
        Chance chance = PermutationTest.testStatistic(
                regionIndices.length,
                PermutationTest.DEFAULT_PERMUTATION_COUNT,
                Seeds.derive(seed, "classifiers"),
                permutation -> {
                    double recallSum = 0;
                    for (int i = 0; i < permutation.length; i++) {
                        recallSum += accepted.get(regionIndices[i]).get(permutation[i])
                                ? 1.0 / testCounts[regionIndices[i]]
                                : 0;
                    }
                    return recallSum;
                });
        return new Affinities(
                learner,
                descriptor,
                regions(),
                regionSamples.stream().mapToInt(samples -> samples.faces.size()).toArray(),
                acceptRates,
                chance);
    }

    @Override
    public String toString() {
        return "RegionStudy[division=" + division.name() + ", regions=" + regionSamples.size() + "]";
    }

    private Predicate<float[]> fitOneVsRest(
            RegionSamples target, Learner learner, Function<GeoFace, float[]> featureFunction) {
        List<GeoFace> negatives = regionSamples.stream()
                .filter(samples -> !samples.region.equals(target.region))
                .flatMap(samples -> samples.trainingFaces().stream())
                .toList();
        int classSize =
                Math.min(MAX_FACES_PER_CLASS, Math.min(target.trainingFaces().size(), negatives.size()));
        long regionSeed = Seeds.derive(seed, "region", target.region);
        return learner.fit(
                target.trainingFaces().stream()
                        .limit(classSize)
                        .map(featureFunction)
                        .toList(),
                new Random(regionSeed)
                        .ints(0, negatives.size())
                        .distinct()
                        .limit(classSize)
                        .mapToObj(negatives::get)
                        .map(featureFunction)
                        .toList(),
                regionSeed);
    }
}
