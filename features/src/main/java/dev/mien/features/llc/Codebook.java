package dev.mien.features.llc;

import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.store.Fingerprint;
import dev.mien.core.math.Kernels;
import dev.mien.core.store.Codec;
import dev.mien.core.store.Codecs;
import dev.mien.core.store.ModelFile;
import dev.mien.core.store.ModelFileException;
import dev.mien.core.store.Provenance;
import dev.mien.features.sift.DenseSift;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;

/** An immutable visual vocabulary: the k-means centroids (visual words) of dense SIFT descriptors of faces. */
public final class Codebook {
    /** The model file codec. It requires {@link Provenance#CODEC}. */
    public static final Codec<Codebook> CODEC = Codec.of(
            "codebook",
            Codebook.class,
            (codebook, out) -> out.integer("step", codebook.sift.step())
                    .integer("cell-size", codebook.sift.cellSize())
                    .rows("words", codebook.words)
                    .part("provenance", codebook.provenance),
            in -> new Codebook(
                    new DenseSift(in.integer("step"), in.integer("cell-size")),
                    in.rows("words"),
                    in.part("provenance", Provenance.class)));

    static final int MIN_WORDS = 8;
    static final int MAX_WORDS = 8192;

    private static final Codecs CODECS = Codecs.of(CODEC, Provenance.CODEC);

    private final DenseSift sift;
    private final float[][] words;
    private final Provenance provenance;

    Codebook(DenseSift sift, float[][] words, Provenance provenance) {
        Preconditions.checkInRange("words.length", words.length, MIN_WORDS, MAX_WORDS);
        for (float[] word : words) {
            Preconditions.checkArgument(
                    word.length == DenseSift.LENGTH
                            && Float.isFinite(Kernels.get().dot(word, 0, word, 0, word.length)),
                    "Each visual word must have %d finite values",
                    DenseSift.LENGTH);
        }
        this.sift = sift;
        this.words = words;
        this.provenance = provenance;
    }

    /** {@return a learner with the settings of Chen, Gallagher and Girod (2014)} */
    public static CodebookLearner learner() {
        return CodebookLearner.DEFAULT;
    }

    /**
     * Loads a codebook that was written by {@link #save}.
     *
     * @param file the model file
     * @return the codebook
     * @throws ModelFileException if the file is unreadable or corrupt, or does not contain a codebook
     */
    public static Codebook load(Path file) throws ModelFileException {
        return ModelFile.load(Codebook.class, CODECS, file);
    }

    /**
     * Saves this codebook to a file of its own. A saved model already contains its codebook.
     *
     * @param file the model file to write
     * @throws IOException if the file cannot be written
     */
    public void save(Path file) throws IOException {
        ModelFile.save(this, CODECS, file);
    }

    /** {@return the SIFT settings of the descriptors from which the words were learned} */
    public DenseSift sift() {
        return sift;
    }

    /** {@return the number of visual words, in [8, 8192]} */
    public int size() {
        return words.length;
    }

    /** {@return a copy of the visual words, one row of {@link DenseSift#LENGTH} values each} */
    public float[][] words() {
        return Arrays.stream(words).map(float[]::clone).toArray(float[][]::new);
    }

    /** {@return the training parameters and the terms of use} */
    public Provenance provenance() {
        return provenance;
    }

    /** {@return a fingerprint of the words and the SIFT settings, independent of the provenance} */
    public String fingerprint() {
        return Fingerprint.of(new int[] {sift.step(), sift.cellSize()}, Arrays.asList(words));
    }

    @Override
    public String toString() {
        return "Codebook[wordCount=" + words.length + ", sift=" + sift + "]";
    }
}
