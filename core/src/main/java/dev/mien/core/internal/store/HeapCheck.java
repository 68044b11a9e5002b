package dev.mien.core.internal.store;

import dev.mien.core.store.TooLargeException;
import java.util.Locale;

/** Rejects a large allocation in advance, with an actionable message instead of an {@link OutOfMemoryError}. */
public final class HeapCheck {
    private static final double USABLE_HEAP_FRACTION = 0.9;
    private static final double BYTES_PER_MEGABYTE = 1e6;

    private HeapCheck() {}

    /** Calls {@link #checkAvailable(String, double, double, String)} with no reserved bytes. */
    public static void checkAvailable(String subject, double requiredBytes, String advice) {
        checkAvailable(subject, requiredBytes, 0, advice);
    }

    /**
     * Checks an allocation against 90% of the maximum heap size. Current heap usage is ignored, so the result does not
     * depend on garbage collection.
     *
     * @param subject a noun phrase for the data, such as "the features of 1,000 photos"
     * @param requiredBytes the estimated size of the data
     * @param reservedBytes the estimated size of other data that is live at the same time
     * @param advice a sentence that tells the user how to proceed
     * @throws TooLargeException if {@code requiredBytes} exceeds the available memory
     */
    public static void checkAvailable(String subject, double requiredBytes, double reservedBytes, String advice) {
        long maxHeapBytes = Runtime.getRuntime().maxMemory();
        double availableBytes = USABLE_HEAP_FRACTION * maxHeapBytes - reservedBytes;
        if (requiredBytes > availableBytes) {
            throw new TooLargeException(String.format(
                    Locale.ROOT,
                    "Not enough memory for %s: %,.0f MB required, %,.0f MB available (maximum heap size %,.0f MB). %s",
                    subject,
                    requiredBytes / BYTES_PER_MEGABYTE,
                    Math.max(0, availableBytes) / BYTES_PER_MEGABYTE,
                    maxHeapBytes / BYTES_PER_MEGABYTE,
                    advice));
        }
    }
}
