package dev.mien.applications.internal.geo;

import dev.mien.applications.geo.tags.TagStatistics;
import dev.mien.core.image.Face;
import dev.mien.core.image.Point;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Accumulates the histograms of {@link TagStatistics} for each tag. Mergeable, and not thread-safe. */
@SuppressWarnings("serial") // The collections are serializable JDK types.
public final class TagHistograms implements Serializable {
    /** The pseudo-tag that every photo has. */
    public static final String ALL_PHOTOS_TAG = "(all photos)";

    private static final int GRID_SIZE = TagStatistics.GRID_SIZE;
    private static final int SIZE_BIN_COUNT = TagStatistics.SIZE_BIN_COUNT;

    // The face count, size and position histograms are concatenated in one index range.
    private static final int SIZE_OFFSET = TagStatistics.FACE_COUNT_BIN_COUNT;
    private static final int POSITION_OFFSET = SIZE_OFFSET + SIZE_BIN_COUNT;

    private static final long serialVersionUID = 1;

    /** Sparse, because most tags of a large collection occur on only one or two photos. */
    private final Map<String, Map<Integer, Integer>> histogramsByTag = new HashMap<>();

    /** Adds a photo of {@code width} x {@code height} pixels, with all its detected faces. */
    public void add(Set<String> tags, int width, int height, List<Face> faces) {
        List<Integer> binIndices =
                new ArrayList<>(List.of(Math.min(TagStatistics.FACE_COUNT_BIN_COUNT - 1, faces.size())));
        for (Face face : faces) {
            Point center = face.box().centre();
            binIndices.add(SIZE_OFFSET + toBinIndex(2 * face.eyes().distance() / width, SIZE_BIN_COUNT));
            binIndices.add(POSITION_OFFSET
                    + GRID_SIZE * toBinIndex(center.y() / height, GRID_SIZE)
                    + toBinIndex(center.x() / width, GRID_SIZE));
        }
        streamTags(tags)
                .map(this::getHistogram)
                .forEach(counts -> binIndices.forEach(bin -> counts.merge(bin, 1, Integer::sum)));
    }

    /** Returns a photo's {@code tags} and {@link #ALL_PHOTOS_TAG}, once each. */
    public static Stream<String> streamTags(Collection<String> tags) {
        return Stream.concat(Stream.of(ALL_PHOTOS_TAG), tags.stream()).distinct();
    }

    /** Adds the counts of {@code other}, and returns this instance. */
    public TagHistograms merge(TagHistograms other) {
        other.histogramsByTag.forEach((tag, counts) ->
                counts.forEach((bin, count) -> getHistogram(tag).merge(bin, count, Integer::sum)));
        return this;
    }

    /**
     * Returns the statistics of the tags with at least {@code minCount} photos and people, by descending photo count.
     *
     * @param personCounts the number of faces with each tag that remain after deduplication
     */
    public List<TagStatistics> computeStatistics(Map<String, Long> personCounts, int minCount) {
        return histogramsByTag.entrySet().stream()
                .filter(tag -> personCounts.getOrDefault(tag.getKey(), 0L) >= minCount)
                .map(tag -> new TagStatistics(
                        tag.getKey(),
                        personCounts.getOrDefault(tag.getKey(), 0L),
                        copyRange(tag.getValue(), 0, TagStatistics.FACE_COUNT_BIN_COUNT),
                        copyRange(tag.getValue(), SIZE_OFFSET, SIZE_BIN_COUNT),
                        copyRange(tag.getValue(), POSITION_OFFSET, GRID_SIZE * GRID_SIZE)))
                .filter(tag -> tag.photos() >= minCount)
                .sorted(Comparator.comparingLong(TagStatistics::photos)
                        .reversed()
                        .thenComparing(TagStatistics::tag))
                .toList();
    }

    private Map<Integer, Integer> getHistogram(String tag) {
        return histogramsByTag.computeIfAbsent(tag, unused -> new HashMap<>());
    }

    private static int[] copyRange(Map<Integer, Integer> counts, int from, int length) {
        return IntStream.range(from, from + length)
                .map(bin -> counts.getOrDefault(bin, 0))
                .toArray();
    }

    private static int toBinIndex(double fraction, int binCount) {
        return (int) Math.max(0, Math.min(binCount - 1, fraction * binCount));
    }
}
