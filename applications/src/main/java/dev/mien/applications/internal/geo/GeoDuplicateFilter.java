package dev.mien.applications.internal.geo;

import dev.mien.applications.internal.dataset.NearDuplicateDetector;
import dev.mien.core.batch.Batch;
import dev.mien.core.image.Image;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Removes the faces that are near-duplicate images of an earlier face. */
public final class GeoDuplicateFilter {
    /** Duplicates have the same coordinates, so faces are compared only within latitude bands of this many faces. */
    private static final int BAND_SIZE = 20_000;

    private GeoDuplicateFilter() {}

    /** Returns the first face of each duplicate group, stably sorted by ascending latitude. */
    public static <T> List<T> removeDuplicates(
            List<T> faces, ToDoubleFunction<T> latitude, Function<T, Image> thumbnail, Batch batch) {
        return batch
                .map(
                        "Finding duplicates",
                        partitionByLatitude(faces, latitude),
                        band -> removeDuplicatesExhaustively(band, thumbnail))
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    /**
     * Splits the faces into latitude bands. Equal latitudes stay in one band, unless it would exceed twice
     * {@link #BAND_SIZE}.
     */
    public static <T> List<List<T>> partitionByLatitude(List<T> faces, ToDoubleFunction<T> latitude) {
        List<T> sorted =
                faces.stream().sorted(Comparator.comparingDouble(latitude)).toList();
        double[] latitudes = sorted.stream().mapToDouble(latitude).toArray();
        List<List<T>> bands = new ArrayList<>();
        for (int start = 0, end = 1; end <= sorted.size(); end++) {
            if (end == sorted.size() || end - start >= (latitudes[end - 1] == latitudes[end] ? 2 : 1) * BAND_SIZE) {
                bands.add(sorted.subList(start, end));
                start = end;
            }
        }
        return bands;
    }

    /** Compares all faces regardless of latitude, and returns the first of each duplicate group in input order. */
    public static <T> List<T> removeDuplicatesExhaustively(List<T> faces, Function<T, Image> thumbnail) {
        int[] canonicalIndices = NearDuplicateDetector.findCanonicalIndices(faces.stream()
                .map(thumbnail)
                .map(NearDuplicateDetector::computeDescriptor)
                .toList());
        return IntStream.range(0, canonicalIndices.length)
                .filter(i -> canonicalIndices[i] == i)
                .mapToObj(faces::get)
                .toList();
    }
}
