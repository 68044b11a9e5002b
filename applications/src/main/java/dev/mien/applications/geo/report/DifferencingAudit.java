package dev.mien.applications.geo.report;

import dev.mien.applications.geo.attributes.GeoAttribute;
import dev.mien.applications.geo.faces.GeoFace;
import dev.mien.applications.internal.geo.ValueSuppression;
import dev.mien.core.internal.math.MeanAccumulator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Complementary suppression of one attribute across the partitions of a report. If a country consists of a published
 * cell and one more person, the difference of their statistics is that person's value, so the country is suppressed.
 */
final class DifferencingAudit {
    /**
     * A cell or a region.
     *
     * @param partition identifies the grid or the division
     * @param key the cell or the region name
     */
    record Area(Object partition, Object key) {}

    /** Identifies the areas of {@code innerPartition} that lie entirely within {@code outer}. */
    private record Nesting(Area outer, Object innerPartition) {}

    private final GeoAttribute attribute;
    private final int minCount;
    private final Map<Area, MeanAccumulator> sumsByArea = new HashMap<>();
    private final Map<Nesting, List<Area>> innerAreasByNesting = new LinkedHashMap<>();

    /** The published elements of each area's sum: the indices of its values, or 0 for the mean. */
    private final Map<Area, List<Integer>> publishedIndices = new HashMap<>();

    /** {@code facesByAreas} groups the faces by the list of all areas that contain them. */
    DifferencingAudit(Map<List<Area>, List<GeoFace>> facesByAreas, GeoAttribute attribute, int minCount) {
        this.attribute = attribute;
        this.minCount = minCount;
        Map<Area, List<Area>> containersByArea = new LinkedHashMap<>();
        facesByAreas.forEach((areas, faces) -> {
            MeanAccumulator sum = new MeanAccumulator(attribute.length());
            faces.forEach(face -> attribute.row(face).ifPresent(sum::add));
            for (Area area : sum.count() > 0 ? areas : List.<Area>of()) {
                sumsByArea
                        .computeIfAbsent(area, unused -> new MeanAccumulator())
                        .merge(sum);
                containersByArea
                        .computeIfAbsent(area, unused -> new ArrayList<>(areas))
                        .retainAll(areas);
            }
        });
        containersByArea.forEach((inner, containers) -> containers.forEach(outer -> innerAreasByNesting
                .computeIfAbsent(new Nesting(outer, inner.partition), unused -> new ArrayList<>())
                .add(inner)));
        sumsByArea.forEach((area, sum) -> publishedIndices.put(
                area,
                attribute.isNumeric()
                        ? Collections.nCopies(sum.count() >= minCount ? 1 : 0, 0)
                        : ValueSuppression.findPublishableIndices(sum, minCount)));
    }

    /**
     * Returns the areas to suppress, so that no published area minus the published areas of another partition within
     * it violates the minimum count. The outer area is suppressed, unless it belongs to {@code preferredPartition}.
     */
    Set<Area> findUnsafeAreas(Object preferredPartition) {
        Set<Area> unsafeAreas = new HashSet<>();
        for (int previousCount = -1; previousCount < unsafeAreas.size(); ) {
            previousCount = unsafeAreas.size();
            innerAreasByNesting.forEach((nesting, innerAreas) -> {
                for (int index : getPublishedIndices(nesting.outer)) {
                    List<Area> published = innerAreas.stream()
                            .filter(inner -> !unsafeAreas.contains(inner)
                                    && getPublishedIndices(inner).contains(index))
                            .toList();
                    if (!unsafeAreas.contains(nesting.outer) && !isSafeDifference(nesting.outer, published, index)) {
                        unsafeAreas.add(
                                nesting.outer.partition.equals(preferredPartition)
                                        ? Collections.min(
                                                published,
                                                Comparator.comparingLong(
                                                        inner -> getSum(inner).count()))
                                        : nesting.outer);
                    }
                }
            });
        }
        return unsafeAreas;
    }

    private boolean isSafeDifference(Area outer, List<Area> innerAreas, int index) {
        double total = getSum(outer).totalWeight();
        double count = getSum(outer).sum(index);
        for (Area inner : innerAreas) {
            total -= getSum(inner).totalWeight();
            count -= getSum(inner).sum(index);
        }
        return total == 0
                || (attribute.isNumeric() ? total >= minCount : ValueSuppression.isSafeSplit(count, total, minCount));
    }

    private List<Integer> getPublishedIndices(Area area) {
        return Objects.requireNonNull(publishedIndices.get(area));
    }

    private MeanAccumulator getSum(Area area) {
        return Objects.requireNonNull(sumsByArea.get(area));
    }
}
