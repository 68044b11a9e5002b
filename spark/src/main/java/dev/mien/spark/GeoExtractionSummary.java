package dev.mien.spark;

import dev.mien.applications.dataset.Skipped;
import dev.mien.applications.geo.faces.Intake;
import dev.mien.applications.geo.faces.Omission;
import dev.mien.applications.internal.geo.GeoPhotoResult;
import dev.mien.applications.internal.geo.TagHistograms;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** The counts, tag histograms and skipped photos of an extraction. Merging is commutative and associative. */
final class GeoExtractionSummary implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int MAX_LISTED_SKIPPED_COUNT = 1000;

    final TagHistograms tags = new TagHistograms();
    private final TreeMap<Omission, Long> omissions = new TreeMap<>();

    /** Maps a photo's path to the pair of its {@link Omission} name and its reason. */
    private final TreeMap<String, String[]> skipped = new TreeMap<>();

    private long photoCount;
    private long faceCount;

    GeoExtractionSummary() {}

    GeoExtractionSummary(String path, GeoPhotoResult result) {
        photoCount = 1;
        faceCount = result.faces().size();
        result.addTo(tags);
        result.omissions().forEach(omission -> omissions.merge(omission, 1L, Long::sum));
        result.skipped()
                .ifPresent(skippedPhoto -> skipped.put(
                        path, new String[] {result.omissions().get(0).name(), skippedPhoto.reason()}));
    }

    /** Sanitizes {@code path} so that it is valid on any file system. The result is displayed, and never opened. */
    static Path toDisplayPath(String path) {
        return Path.of(path.replaceFirst("^\\w+:/*/", "/").replaceAll("[^\\w./ -]", "_"));
    }

    GeoExtractionSummary merge(GeoExtractionSummary other) {
        photoCount += other.photoCount;
        faceCount += other.faceCount;
        tags.merge(other.tags);
        other.omissions.forEach((reason, count) -> omissions.merge(reason, count, Long::sum));
        skipped.putAll(other.skipped);
        while (skipped.size() > MAX_LISTED_SKIPPED_COUNT) {
            skipped.pollLastEntry();
        }
        return this;
    }

    /** Converts the counts to an {@link Intake}, given the number of faces that remain after deduplication. */
    Intake toIntake(long canonicalFaceCount) {
        Map<Omission, Long> counts = new TreeMap<>(omissions);
        counts.put(Omission.DUPLICATE, faceCount - canonicalFaceCount);
        counts.values().removeIf(count -> count == 0);
        return new Intake(
                photoCount,
                counts,
                skipped.entrySet().stream()
                        .map(photo -> new Skipped(
                                toDisplayPath(photo.getKey()),
                                photo.getValue()[1],
                                Omission.valueOf(photo.getValue()[0]) == Omission.UNREADABLE))
                        .toList());
    }
}
