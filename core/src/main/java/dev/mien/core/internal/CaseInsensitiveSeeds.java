package dev.mien.core.internal;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;

/** Derives the random choices of training from labels and person ids, independently of their letter case. */
public final class CaseInsensitiveSeeds {
    /** The order for choices that depend on a label's rank: "no" precedes "Yes" as it precedes "yes". */
    public static final Comparator<String> ORDER =
            Comparator.comparing(CaseInsensitiveSeeds::toLowerCase).thenComparing(Comparator.naturalOrder());

    private CaseInsensitiveSeeds() {}

    /** Returns the seed of the task that {@code labels} identify, in any order and letter case. */
    public static long derive(long seed, String... labels) {
        return Seeds.derive(
                seed,
                Arrays.stream(labels)
                        .map(CaseInsensitiveSeeds::toLowerCase)
                        .sorted()
                        .toArray(String[]::new));
    }

    private static String toLowerCase(String label) {
        return label.toLowerCase(Locale.ROOT);
    }
}
