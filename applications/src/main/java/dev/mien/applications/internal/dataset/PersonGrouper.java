package dev.mien.applications.internal.dataset;

import dev.mien.core.math.SparseVector;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Assigns the person ids by which folds are grouped, for every source of training data. Faces have the same id if they
 * have the same given id, are near-duplicates, or have no given id and are in one cluster of identity embeddings.
 */
public final class PersonGrouper {
    private static final int MAX_SAMPLED_IMAGES_PER_LABEL = 20;

    /**
     * The evidence about the identity of one face.
     *
     * @param person the given person id
     * @param imageId an id that is equal for near-duplicates
     * @param embedding the result of {@link IdentityModel}, which is ignored if {@code person} is present
     */
    public record Entry(String label, Optional<String> person, String imageId, Optional<SparseVector> embedding) {
        private boolean canBeClustered() {
            return person.isEmpty() && embedding.isPresent();
        }
    }

    private PersonGrouper() {}

    /** Returns the person id of each entry, which is independent of their order. */
    public static List<String> assignPeople(List<Entry> entries, LabelKind labelKind) {
        return assignPeople(entries, labelKind, findCalibration(entries));
    }

    static List<String> assignPeople(
            List<Entry> entries, LabelKind labelKind, Optional<IdentityCalibration> calibration) {
        UnionFind groups = new UnionFind(entries.size());
        Map<String, Integer> firstIndexById = new HashMap<>();
        for (int i = 0; i < entries.size(); i++) {
            Entry entry = entries.get(i);
            groups.union(i, firstIndexById.merge(entry.imageId, i, Math::min));
            groups.union(i, firstIndexById.merge(getId(entry), i, Math::min));
        }
        if (labelKind != LabelKind.PERSON) {
            calibration.ifPresent(thresholds -> mergeByEmbedding(entries, labelKind, thresholds, groups));
        }
        BinaryOperator<Entry> selectRepresentative =
                BinaryOperator.minBy(Comparator.<Entry, Boolean>comparing(entry -> entry.person.isEmpty())
                        .thenComparing(PersonGrouper::getId));
        Entry[] representatives = entries.toArray(Entry[]::new);
        for (int i = 0; i < representatives.length; i++) {
            int root = groups.findRoot(i);
            representatives[root] = selectRepresentative.apply(representatives[root], representatives[i]);
        }
        return IntStream.range(0, entries.size())
                .mapToObj(index -> getId(representatives[groups.findRoot(index)]))
                .toList();
    }

    /** Returns the labels that denote one person, whose faces {@link #assignPeople} does not cluster. */
    public static Set<String> findIdentityLabels(List<Entry> entries, LabelKind labelKind) {
        Set<String> keys = findCalibration(entries)
                .map(calibration -> findIdentityKeys(entries, labelKind, calibration.looseThreshold()))
                .orElse(Set.of());
        return entries.stream()
                .map(Entry::label)
                .filter(label -> labelKind == LabelKind.PERSON || keys.contains(LabelNormalizer.toKey(label)))
                .collect(Collectors.toUnmodifiableSet());
    }

    private static Optional<IdentityCalibration> findCalibration(List<Entry> entries) {
        return entries.stream().anyMatch(Entry::canBeClustered)
                ? IdentityModel.findInstalled().map(IdentityModel::calibration)
                : Optional.empty();
    }

    private static String getId(Entry entry) {
        return entry.person.orElse(entry.imageId);
    }

    private static void mergeByEmbedding(
            List<Entry> entries, LabelKind labelKind, IdentityCalibration calibration, UnionFind groups) {
        Set<String> identityLabels = findIdentityKeys(entries, labelKind, calibration.looseThreshold());
        int[] indices = IntStream.range(0, entries.size())
                .filter(index -> entries.get(index).canBeClustered()
                        && !identityLabels.contains(LabelNormalizer.toKey(entries.get(index).label)))
                .toArray();
        int[] clusters = AverageLinkage.findCanonicalIndices(
                Arrays.stream(indices)
                        .mapToObj(index ->
                                entries.get(index).embedding.orElseThrow().toArray())
                        .toArray(float[][]::new),
                calibration.foldThreshold());
        for (int i = 0; i < indices.length; i++) {
            groups.union(indices[i], indices[clusters[i]]);
        }
    }

    /**
     * Returns the keys of the labels that denote a person, as in a directory per person. Grouping their faces would
     * put each of these classes in a single fold. If most labels show one person, all are identities. Otherwise those
     * labels are, as in "me" and "others", unless they are numbers: an age may occur for one person only.
     */
    private static Set<String> findIdentityKeys(List<Entry> entries, LabelKind labelKind, double threshold) {
        if (labelKind == LabelKind.ATTRIBUTE) {
            return Set.of();
        }
        Map<String, Map<String, SparseVector>> embeddingsByLabel = new HashMap<>();
        entries.stream()
                .filter(Entry::canBeClustered)
                .forEach(entry -> embeddingsByLabel
                        .computeIfAbsent(LabelNormalizer.toKey(entry.label), unused -> new TreeMap<>())
                        .merge(
                                entry.imageId,
                                entry.embedding.orElseThrow(),
                                BinaryOperator.minBy(Comparator.comparingLong(SparseVector::computeHash))));
        Set<String> identityLabels = new HashSet<>();
        int testedCount = 0;
        for (Map.Entry<String, Map<String, SparseVector>> label : embeddingsByLabel.entrySet()) {
            if (label.getValue().size() > 1) {
                testedCount++;
                if (computeLowerQuartileSimilarity(label.getValue().values()) >= threshold) {
                    identityLabels.add(label.getKey());
                }
            }
        }
        if (2 * identityLabels.size() > testedCount) {
            return embeddingsByLabel.keySet();
        }
        return NumberParser.isNumericColumn(List.copyOf(embeddingsByLabel.keySet())) ? Set.of() : identityLabels;
    }

    private static double computeLowerQuartileSimilarity(Collection<SparseVector> embeddings) {
        List<SparseVector> sample =
                embeddings.stream().limit(MAX_SAMPLED_IMAGES_PER_LABEL).toList();
        DoubleStream.Builder similarities = DoubleStream.builder();
        for (int i = 1; i < sample.size(); i++) {
            float[] embedding = sample.get(i).toArray();
            sample.subList(0, i).forEach(other -> similarities.add(other.dot(embedding)));
        }
        double[] sorted = similarities.build().sorted().toArray();
        return sorted[sorted.length / 4];
    }
}
