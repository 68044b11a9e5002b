package dev.mien.applications.geo.faces;

import dev.mien.applications.dataset.Skipped;
import dev.mien.applications.names.AverageFaces;
import dev.mien.core.internal.Preconditions;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The counts of a collection's input photos, and of what extraction omitted.
 *
 * @param photos the number of listed photos
 * @param omissions the number of omitted photos or faces, for each reason that occurred
 * @param skipped the rows and photos that are unreadable or have no valid coordinates, each with its reason
 */
public record Intake(long photos, Map<Omission, Long> omissions, List<Skipped> skipped) {
    /** Copies the components, and sorts {@code omissions} in declaration order. */
    public Intake {
        omissions = Collections.unmodifiableMap(new TreeMap<>(omissions));
        skipped = List.copyOf(skipped);
    }

    /**
     * Counts the omissions for one reason.
     *
     * @param reason the reason
     * @return the number of omitted photos or faces, possibly 0
     */
    public long count(Omission reason) {
        return omissions.getOrDefault(reason, 0L);
    }

    /**
     * Checks that enough faces remain for an analysis.
     *
     * @param usableCount the number of faces that were not omitted
     * @throws IllegalArgumentException if {@code usableCount} is below 20; the message lists the omissions
     */
    public void requireMinFaceCount(long usableCount) {
        Preconditions.checkArgument(
                usableCount >= AverageFaces.MIN_PEOPLE,
                "An analysis requires at least %d faces, but %d were usable in %s%s",
                AverageFaces.MIN_PEOPLE,
                usableCount,
                this,
                skipped.isEmpty()
                        ? ""
                        : ". For example, " + skipped.get(skipped.size() - 1).reason());
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%,d photos", photos)
                + omissions.entrySet().stream()
                        .map(omission -> String.format(
                                Locale.ROOT, "; %s: %,d", omission.getKey().description(), omission.getValue()))
                        .collect(Collectors.joining());
    }
}
