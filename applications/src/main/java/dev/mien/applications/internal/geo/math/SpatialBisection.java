package dev.mien.applications.internal.geo.math;

import dev.mien.features.photo.Place;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** Splits located items into compact parts of bounded size, without cutting through an isolated group. */
public final class SpatialBisection {
    private SpatialBisection() {}

    /** Bisects recursively until no part has more than {@code maxSize} items, which must be at least 3. */
    public static <T> List<List<T>> partition(List<T> items, Function<T, Place> locator, int maxSize) {
        return items.size() <= maxSize
                ? List.of(items)
                : bisect(items, locator).stream()
                        .flatMap(half -> partition(half, locator, maxSize).stream())
                        .toList();
    }

    /** Splits at least 4 items along the wider axis, at the largest gap between the quartiles. */
    public static <T> List<List<T>> bisect(List<T> items, Function<T, Place> locator) {
        ToDoubleFunction<T> latitude = item -> locator.apply(item).latitude();
        ToDoubleFunction<T> longitude = item -> locator.apply(item).longitude();
        ToDoubleFunction<T> axis =
                computeRange(items, latitude) > computeRange(items, longitude) ? latitude : longitude;
        List<T> sorted = items.stream().sorted(Comparator.comparingDouble(axis)).toList();
        double[] coordinates = sorted.stream().mapToDouble(axis).toArray();
        int split = coordinates.length / 2;
        for (int i = coordinates.length / 4; i <= coordinates.length - coordinates.length / 4; i++) {
            if (coordinates[i] - coordinates[i - 1] > coordinates[split] - coordinates[split - 1]) {
                split = i;
            }
        }
        return List.of(sorted.subList(0, split), sorted.subList(split, sorted.size()));
    }

    private static <T> double computeRange(List<T> items, ToDoubleFunction<T> axis) {
        DoubleSummaryStatistics statistics = items.stream().mapToDouble(axis).summaryStatistics();
        return statistics.getMax() - statistics.getMin();
    }
}
