package dev.mien.features.llc;

import dev.mien.core.batch.Batch;
import dev.mien.core.image.Image;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.Seeds;
import dev.mien.core.internal.math.KMeans;
import dev.mien.core.store.Provenance;
import dev.mien.features.sift.DenseSift;
import dev.mien.features.sift.SiftGrid;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Learns a {@link Codebook} by k-means clustering of descriptors sampled from aligned faces. Learning is unsupervised.
 * Instances are immutable: each setter returns a modified copy.
 */
public final class CodebookLearner {
    private static final int SAMPLES_PER_WORD = 200;
    private static final int ITERATION_COUNT = 25;

    static final CodebookLearner DEFAULT = new CodebookLearner(DenseSift.DEFAULT, 1024, 0, "");

    private final DenseSift sift;
    private final int wordCount;
    private final long seed;
    private final String terms;

    private CodebookLearner(DenseSift sift, int wordCount, long seed, String terms) {
        this.sift = sift;
        this.wordCount = Preconditions.checkInRange("words", wordCount, Codebook.MIN_WORDS, Codebook.MAX_WORDS);
        this.seed = seed;
        this.terms = terms;
    }

    /**
     * Sets the SIFT settings.
     *
     * @param sift the settings; the default is {@link DenseSift#DEFAULT}
     * @return a modified copy
     */
    public CodebookLearner sift(DenseSift sift) {
        return new CodebookLearner(sift, wordCount, seed, terms);
    }

    /**
     * Sets the vocabulary size.
     *
     * @param wordCount the number of visual words, in [8, 8192]; the default is 1,024
     * @return a modified copy
     * @throws IllegalArgumentException if {@code wordCount} is out of range
     */
    public CodebookLearner words(int wordCount) {
        return new CodebookLearner(sift, wordCount, seed, terms);
    }

    /**
     * Sets the random seed of descriptor sampling and k-means.
     *
     * @param seed the seed; the default is 0
     * @return a modified copy
     */
    public CodebookLearner seed(long seed) {
        return new CodebookLearner(sift, wordCount, seed, terms);
    }

    /**
     * Sets the terms of use of the training faces, which are recorded in the codebook's provenance.
     *
     * @param terms the text of the terms; the default is empty
     * @return a modified copy
     */
    public CodebookLearner terms(String terms) {
        return new CodebookLearner(sift, wordCount, seed, terms);
    }

    /**
     * Learns a codebook using all cores. See {@link #learn(Iterable, Batch)}.
     *
     * @param faces the aligned face images
     * @return the codebook
     * @throws IllegalArgumentException if the faces have fewer distinct descriptors than the number of words
     */
    public Codebook learn(Iterable<Image> faces) {
        return learn(faces, Batch.onAllCores());
    }

    /**
     * Learns a codebook.
     *
     * @param faces the aligned face images, which are iterated once and not retained; a few hundred are sufficient
     * @param batch the executor and progress listener for k-means
     * @return the codebook
     * @throws IllegalArgumentException if the faces have fewer distinct descriptors than the number of words
     */
    public Codebook learn(Iterable<Image> faces, Batch batch) {
        float[][] sample = sampleDescriptors(faces);
        Preconditions.checkArgument(
                sample.length >= wordCount,
                "faces contain %d descriptors, but %d words require at least as many. Add faces",
                sample.length,
                wordCount);
        return new Codebook(
                sift,
                KMeans.computeCentroids(sample, wordCount, ITERATION_COUNT, Seeds.derive(seed, "k-means"), batch),
                Provenance.of(Map.of("seed", seed, "descriptors", sample.length), Map.of(), terms));
    }

    /** Draws a uniform sample of the descriptors of all faces by reservoir sampling. */
    private float[][] sampleDescriptors(Iterable<Image> faces) {
        Random random = new Random(Seeds.derive(seed, "sample"));
        SiftGrid grid = new SiftGrid(sift);
        List<float[]> reservoir = new ArrayList<>();
        long seenCount = 0;
        for (Image face : faces) {
            grid.load(face);
            for (int descriptor = 0; descriptor < grid.count(); descriptor++) {
                seenCount++;
                if (reservoir.size() < SAMPLES_PER_WORD * wordCount) {
                    reservoir.add(new float[DenseSift.LENGTH]);
                }
                long slot = seenCount == reservoir.size() ? seenCount - 1 : (long) (random.nextDouble() * seenCount);
                if (slot < reservoir.size()) {
                    grid.describe(descriptor, reservoir.get((int) slot), 0);
                }
            }
        }
        return reservoir.toArray(float[][]::new);
    }
}
