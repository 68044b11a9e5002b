package dev.mien.classifiers.sparse;

import dev.mien.core.batch.Batch;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.math.KMeans;
import dev.mien.core.internal.math.KnnSearch;
import dev.mien.core.store.Codec;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A visual vocabulary and its stop words: those with the highest and lowest document frequencies. As in the authors'
 * code, a document is the set of all faces of one label.
 */
final class StopList {
    static final Codec<StopList> CODEC = Codec.of(
            "alsr-stop-list",
            StopList.class,
            (list, out) -> out.rows("words", list.words)
                    .ints(
                            "stopped",
                            list.stopWords.stream().mapToInt(n -> n).sorted().toArray())
                    .number("farthest", list.outlierFraction),
            in -> new StopList(in.rows("words"), Arrays.stream(in.ints("stopped")), in.number("farthest")));

    private static final int PATCHES_PER_WORD = 80;
    private static final int K_MEANS_ITERATIONS = 20;

    /** The vocabulary size, the fractions of words that are stop words, and the fraction of outlier patches. */
    record Settings(int wordCount, double frequentFraction, double rareFraction, double outlierFraction) {
        Settings {
            Preconditions.checkInRange("wordCount", wordCount, 1, 10_000);
            Preconditions.checkInRange("frequentFraction", frequentFraction, 0, 0.45);
            Preconditions.checkInRange("rareFraction", rareFraction, 0, 0.45);
            Preconditions.checkInRange("outlierFraction", outlierFraction, 0, 0.9);
        }

        /** Returns the text that model files store in their provenance, which must remain stable. */
        @Override
        public String toString() {
            return "Settings[words=" + wordCount + ", commonest=" + frequentFraction + ", rarest=" + rareFraction
                    + ", farthest=" + outlierFraction + "]";
        }
    }

    private record WordAssignment(int cell, int word, float squaredDistance) {}

    private final float[][] words;
    private final Set<Integer> stopWords;
    private final double outlierFraction;
    private final KnnSearch search;

    StopList(float[][] words, IntStream stopWords, double outlierFraction) {
        this.words = words;
        this.stopWords = stopWords.boxed().collect(Collectors.toUnmodifiableSet());
        this.outlierFraction = Preconditions.checkInRange("outlierFraction", outlierFraction, 0, 1);
        this.search = KnnSearch.exact(words, 1);
    }

    /** Learns the vocabulary by k-means. Its size is capped at the number of distinct sampled patches. */
    static StopList learn(Settings settings, PatchGrid grid, Gallery gallery, long seed, Batch batch) {
        float[][] patches = grid.samplePatches(gallery, PATCHES_PER_WORD * settings.wordCount, seed);
        int distinctCount =
                (int) Arrays.stream(patches).map(FloatBuffer::wrap).distinct().count();
        float[][] words = KMeans.computeCentroids(
                patches, Math.min(settings.wordCount, distinctCount), K_MEANS_ITERATIONS, seed, batch);

        StopList vocabulary = new StopList(words, IntStream.empty(), 0);
        int[] documentFrequencies = new int[words.length];
        List<Integer> faces = IntStream.range(0, gallery.size()).boxed().toList();
        List<BitSet> wordsByFace =
                batch.map("Counting words", faces, face -> vocabulary.findWords(gallery.getFace(face), grid));
        Map<Integer, BitSet> wordsByLabel = new HashMap<>();
        faces.forEach(face -> wordsByLabel
                .computeIfAbsent(gallery.getLabelIndex(face), unused -> new BitSet())
                .or(wordsByFace.get(face)));
        wordsByLabel.values().forEach(document -> document.stream().forEach(word -> documentFrequencies[word]++));
        return new StopList(words, selectStopWords(documentFrequencies, settings), settings.outlierFraction);
    }

    /** Returns the indices of the words with the lowest and highest document frequencies. */
    static IntStream selectStopWords(int[] documentFrequencies, Settings settings) {
        int wordCount = documentFrequencies.length;
        List<Integer> rarestFirst = IntStream.range(0, wordCount)
                .boxed()
                .sorted(Comparator.comparingInt(word -> documentFrequencies[word]))
                .toList();
        return IntStream.concat(
                        IntStream.range(0, (int) (settings.rareFraction * wordCount)),
                        IntStream.range(wordCount - (int) (settings.frequentFraction * wordCount), wordCount))
                .map(rarestFirst::get);
    }

    private BitSet findWords(short[] face, PatchGrid grid) {
        BitSet wordSet = new BitSet();
        assignWords(grid.extractPatches(face)).forEach(assignment -> wordSet.set(assignment.word));
        return wordSet;
    }

    int patchLength() {
        return words[0].length;
    }

    /** Returns the cells whose patches are assigned to a stop word or are among the farthest from their words. */
    Set<Integer> findStoppedCells(List<float[]> patches) {
        List<WordAssignment> assignments = assignWords(patches);
        assignments.sort(Comparator.comparingDouble(assignment -> -assignment.squaredDistance));
        int outlierCount = (int) (outlierFraction * assignments.size());
        return IntStream.range(0, assignments.size())
                .filter(rank -> rank < outlierCount || stopWords.contains(assignments.get(rank).word))
                .mapToObj(rank -> assignments.get(rank).cell)
                .collect(Collectors.toSet());
    }

    private List<WordAssignment> assignWords(List<float[]> patches) {
        FloatBuffer values = FloatBuffer.allocate(patches.size() * patchLength());
        patches.forEach(values::put);
        List<WordAssignment> assignments = new ArrayList<>();
        search.search(
                values.array(),
                patches.size(),
                (cell, nearest, distances) -> assignments.add(new WordAssignment(cell, nearest[0], distances[0])));
        return assignments;
    }
}
