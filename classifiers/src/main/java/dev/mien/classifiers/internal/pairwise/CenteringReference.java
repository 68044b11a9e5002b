package dev.mien.classifiers.internal.pairwise;

import dev.mien.classifiers.svm.FoldMeans;
import dev.mien.core.internal.store.AtomicFile;
import dev.mien.core.store.Codec;
import dev.mien.core.store.Codecs;
import dev.mien.core.store.ModelFile;
import dev.mien.core.store.ModelFileException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The means used for feature centering, and the labels from which they were computed. Every pairwise classifier depends
 * on these means, so a trained pair is reusable only with the same reference.
 *
 * @param means the overall and per-fold means
 * @param labelKeys a fingerprint of each contributing label's faces and folds
 */
public record CenteringReference(FoldMeans means, List<String> labelKeys) {
    public static final Codec<CenteringReference> CODEC = Codec.of(
            "anchor",
            CenteringReference.class,
            (reference, out) -> out.part("centre", reference.means).texts("labels", reference.labelKeys),
            in -> new CenteringReference(in.part("centre", FoldMeans.class), in.texts("labels")));

    private static final Logger LOG = LoggerFactory.getLogger(CenteringReference.class);
    private static final Codecs CODECS = Codecs.of(CODEC, FoldMeans.CODEC);

    /** Copies {@code labelKeys}. */
    public CenteringReference {
        labelKeys = List.copyOf(labelKeys);
    }

    /** Returns the reference of this one's labels followed by those of {@code next}. */
    public CenteringReference merge(CenteringReference next) {
        return new CenteringReference(
                means.merge(next.means),
                Stream.concat(labelKeys.stream(), next.labelKeys.stream()).toList());
    }

    /** Returns whether all contributing labels are unchanged and account for at least half of {@code faceCount}. */
    boolean isReusableFor(List<String> currentKeys, int faceCount) {
        return Set.copyOf(currentKeys).containsAll(labelKeys) && 2L * means.exampleCount() >= faceCount;
    }

    /** Loads the reference last saved in a checkpoint directory; returns empty if it is missing or unreadable. */
    static Optional<CenteringReference> loadFromCheckpoint(Path directory) {
        try {
            return Optional.of(ModelFile.load(CenteringReference.class, CODECS, resolveFile(directory)));
        } catch (ModelFileException e) {
            LOG.debug("Recomputing the centering means: {}", e.getMessage());
            return Optional.empty();
        }
    }

    void saveToCheckpoint(Path directory) {
        try {
            AtomicFile.writePrivate(resolveFile(directory), out -> ModelFile.save(this, CODECS, out));
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    private static Path resolveFile(Path directory) {
        return directory.resolve("centre.mien");
    }
}
