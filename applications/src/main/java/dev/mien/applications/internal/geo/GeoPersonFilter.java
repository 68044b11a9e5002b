package dev.mien.applications.internal.geo;

import dev.mien.applications.internal.dataset.IdentityModel;
import dev.mien.applications.internal.geo.math.SpatialBisection;
import dev.mien.core.batch.Batch;
import dev.mien.core.internal.math.L2Normalizer;
import dev.mien.core.internal.math.MeanAccumulator;
import dev.mien.core.math.Kernels;
import dev.mien.core.math.SparseVector;
import dev.mien.features.photo.Place;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Keeps one face of each person who has no id, by the identity embedding, so that face counts are person counts.
 *
 * <p>Comparing all pairs would take quadratic time, and would give almost every face of a large collection a false
 * match. The faces are therefore bisected by location, and are clustered within each part that has at most
 * {@link #MAX_COMPARED_COUNT} faces or clusters.
 */
public final class GeoPersonFilter {
    /**
     * The input for one face.
     *
     * @param hasPersonId whether the face is known to differ from all other faces with an id
     * @param embedding the result of {@link IdentityModel#computeEmbedding}
     */
    public record Candidate(Place place, boolean hasPersonId, SparseVector embedding) {}

    /** The maximum number of faces in one task. */
    public static final int MAX_TASK_SIZE = 20_000;

    /** At the false-accept rate of 0.0001, about 1% of this many distinct people match an earlier one. */
    private static final int MAX_COMPARED_COUNT = 256;

    /** The cluster size from which the centroid is reliable enough to absorb the person's atypical faces. */
    private static final int MIN_ABSORBING_SIZE = 3;

    /** The candidate indices of one person, with the sum of their embeddings. */
    private record Cluster(List<Integer> members, MeanAccumulator sum) {
        float[] computeCentroid() {
            return L2Normalizer.normalizeInPlace(sum.computeMean());
        }

        Cluster absorb(Cluster other) {
            members.addAll(other.members);
            sum.merge(other.sum);
            return this;
        }
    }

    private final IdentityModel model;
    private final List<Candidate> candidates;

    private GeoPersonFilter(IdentityModel model, List<Candidate> candidates) {
        this.model = model;
        this.candidates = candidates;
    }

    /**
     * Returns, in input order, the faces with a person id and the first face of each other person. Returns all faces
     * if {@code model} is empty, without calling {@code toCandidate}.
     */
    public static <T> List<T> removeRepeatedPeople(
            List<T> faces, Function<T, Candidate> toCandidate, Optional<IdentityModel> model, Batch batch) {
        if (model.isEmpty()) {
            return faces;
        }
        GeoPersonFilter filter =
                new GeoPersonFilter(model.get(), faces.stream().map(toCandidate).toList());
        List<List<Integer>> tasks = SpatialBisection.partition(
                IntStream.range(0, faces.size()).boxed().toList(), filter::getPlace, MAX_TASK_SIZE);
        return batch.map("Finding repeated people", tasks, filter::selectRepresentatives).stream()
                .flatMap(List::stream)
                .sorted()
                .map(faces::get)
                .toList();
    }

    private Place getPlace(int index) {
        return candidates.get(index).place;
    }

    private boolean hasPersonId(int index) {
        return candidates.get(index).hasPersonId;
    }

    private List<Integer> selectRepresentatives(List<Integer> indices) {
        if (indices.stream().allMatch(this::hasPersonId)) {
            return indices;
        }
        List<Integer> representatives = new ArrayList<>();
        for (Cluster cluster : clusterRecursively(indices)) {
            List<Integer> identified =
                    cluster.members.stream().filter(this::hasPersonId).toList();
            representatives.addAll(identified.isEmpty() ? List.of(Collections.min(cluster.members)) : identified);
        }
        return representatives;
    }

    private List<Cluster> clusterRecursively(List<Integer> indices) {
        List<Cluster> clusters = new ArrayList<>();
        if (indices.size() > MAX_COMPARED_COUNT) {
            SpatialBisection.bisect(indices, this::getPlace).forEach(half -> clusters.addAll(clusterRecursively(half)));
        } else {
            for (int index : indices) {
                MeanAccumulator sum = new MeanAccumulator();
                sum.add(candidates.get(index).embedding.toArray());
                clusters.add(new Cluster(new ArrayList<>(List.of(index)), sum));
            }
        }
        return clusters.size() > MAX_COMPARED_COUNT ? clusters : absorbAtypicalFaces(mergeSimilar(clusters));
    }

    private List<Cluster> mergeSimilar(List<Cluster> clusters) {
        int[] canonicalIndices = model.groupByPerson(clusters.stream()
                .map(cluster -> SparseVector.of(cluster.computeCentroid()))
                .toList());
        Map<Integer, Cluster> merged = new TreeMap<>();
        for (int i = 0; i < canonicalIndices.length; i++) {
            merged.merge(canonicalIndices[i], clusters.get(i), Cluster::absorb);
        }
        return new ArrayList<>(merged.values());
    }

    /**
     * The strict threshold splits a frequently photographed person into several clusters. Few clusters are large, so
     * their centroids can use a lower threshold without many false matches.
     */
    private List<Cluster> absorbAtypicalFaces(List<Cluster> clusters) {
        clusters.sort(Comparator.comparingInt(cluster -> -cluster.members.size()));
        for (int i = 0; i < clusters.size() && clusters.get(i).members.size() >= MIN_ABSORBING_SIZE; i++) {
            float[] centroid = clusters.get(i).computeCentroid();
            for (int other = clusters.size() - 1; other > i; other--) {
                float similarity =
                        Kernels.get().dot(centroid, 0, clusters.get(other).computeCentroid(), 0, centroid.length);
                if (similarity >= model.calibration().foldThreshold()) {
                    clusters.get(i).absorb(clusters.remove(other));
                }
            }
        }
        return clusters;
    }
}
