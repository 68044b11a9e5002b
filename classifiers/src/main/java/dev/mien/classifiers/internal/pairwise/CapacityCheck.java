package dev.mien.classifiers.internal.pairwise;

import dev.mien.core.FeatureSpace;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.store.HeapCheck;
import dev.mien.core.internal.store.OwnerPermissions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;

/** Rejects a job before training if the weights of all pairs would exceed the available heap or disk space. */
final class CapacityCheck {
    private CapacityCheck() {}

    /** Checks that the heap can hold the weights of all pairs in addition to {@code usedBytes}. */
    static void checkHeap(int labelCount, FeatureSpace space, double usedBytes) {
        HeapCheck.checkAvailable(
                describePairs(labelCount),
                computeRequiredBytes(labelCount, space),
                usedBytes,
                "Use rankerOnly() or OneAgainstAll, which keep one weight vector per label, or raise -Xmx."
                        + " On Spark, use setRankerOnly(true) or raise --driver-memory");
    }

    /** Checks that the checkpoint directory can hold all pairs. Its existing files count as available space. */
    static void checkDisk(int labelCount, FeatureSpace space, Path directory) {
        try (Stream<Path> files = Files.walk(OwnerPermissions.createDirectories(directory))) {
            long existingBytes = files.mapToLong(file -> file.toFile().length()).sum();
            double availableBytes = (double) Files.getFileStore(directory).getUsableSpace() + existingBytes;
            double requiredBytes = computeRequiredBytes(labelCount, space);
            Preconditions.checkArgument(
                    requiredBytes <= availableBytes,
                    "Not enough disk space in %s for %s: %.1f GB required, %.1f GB available."
                            + " Use OneAgainstAll, which keeps one weight vector per label, or disable checkpointing",
                    directory,
                    describePairs(labelCount),
                    requiredBytes / 1e9,
                    availableBytes / 1e9);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot use " + directory + " as a checkpoint directory: " + e, e);
        }
    }

    static double computeBytesPerPair(FeatureSpace space) {
        return (double) Float.BYTES * space.length();
    }

    private static double computeRequiredBytes(int labelCount, FeatureSpace space) {
        return computeBytesPerPair(space) * PairOrder.countPairs(labelCount);
    }

    private static String describePairs(int labelCount) {
        return String.format(
                Locale.ROOT, "the weights of %,d pairs of %d labels", PairOrder.countPairs(labelCount), labelCount);
    }
}
