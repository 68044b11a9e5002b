package dev.mien.applications.geo.attributes;

import dev.mien.applications.geo.chance.Chance;
import dev.mien.applications.geo.survey.Division;
import dev.mien.applications.internal.geo.ValueSuppression;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.math.MeanAccumulator;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * One attribute, aggregated by region. Regions and values are suppressed as the cells and values of
 * {@link AttributeMaps} are. Immutable.
 */
public final class RegionShares {
    private final Division division;
    private final GeoAttribute attribute;
    private final SortedMap<String, MeanAccumulator> sumsByRegion;
    private final int minFaceCount;
    private final Chance chance;

    /**
     * Takes ownership of {@code sums}, the per-region sums of the attribute's {@linkplain GeoAttribute#row vectors}.
     */
    RegionShares(
            Division division,
            GeoAttribute attribute,
            SortedMap<String, MeanAccumulator> sums,
            int minFaceCount,
            Chance chance) {
        this.division = division;
        this.attribute = attribute;
        this.sumsByRegion = sums;
        this.minFaceCount = minFaceCount;
        this.chance = chance;
        sums.values()
                .removeIf(sum -> attribute.isNumeric()
                        ? sum.count() < minFaceCount
                        : ValueSuppression.findPublishableIndices(sum, minFaceCount)
                                .isEmpty());
    }

    /** {@return the division that defines the regions} */
    public Division division() {
        return division;
    }

    /** {@return the aggregated attribute} */
    public GeoAttribute attribute() {
        return attribute;
    }

    /** {@return the permutation test of whether the attribute differs between regions} */
    public Chance chance() {
        return chance;
    }

    /** {@return the sorted names of the regions that have a mean or at least one value that is not suppressed} */
    public List<String> regions() {
        return List.copyOf(sumsByRegion.keySet());
    }

    /**
     * Counts a region's faces for which the attribute is known.
     *
     * @param region one of {@link #regions()}
     * @return the face count
     * @throws IllegalArgumentException if there is no such region
     */
    public long faces(String region) {
        return Math.round(getSum(region).totalWeight());
    }

    /**
     * Lists the values that are not suppressed in a region.
     *
     * @param region one of {@link #regions()}
     * @return a subsequence of {@link GeoAttribute#values()}; empty for a numeric attribute
     * @throws IllegalArgumentException if there is no such region
     */
    public List<String> values(String region) {
        MeanAccumulator sum = getSum(region);
        return attribute.isNumeric()
                ? List.of()
                : ValueSuppression.findPublishableIndices(sum, minFaceCount).stream()
                        .map(attribute.values()::get)
                        .toList();
    }

    /**
     * Computes the fraction of a region's faces that have a value.
     *
     * @param region one of {@link #regions()}
     * @param value one of the region's {@link #values}
     * @return the fraction of {@link #faces}, in (0, 1)
     * @throws IllegalArgumentException if the region or the value is unknown or suppressed
     */
    public double share(String region, String value) {
        int valueIndex = attribute.indexOf(value);
        Preconditions.checkArgument(
                values(region).contains(attribute.values().get(valueIndex)),
                "value \"%s\" is suppressed in region \"%s\"; expected one of %s",
                value,
                region,
                values(region));
        return getSum(region).computeMean(valueIndex);
    }

    /**
     * Computes a region's mean of a numeric attribute.
     *
     * @param region one of {@link #regions()}
     * @return the mean, in the attribute's unit
     * @throws IllegalArgumentException if there is no such region, or the attribute is categorical
     */
    public double mean(String region) {
        attribute.requireNumeric();
        return getSum(region).computeMean(0);
    }

    /**
     * Suppresses additional regions.
     *
     * @param isSuppressed true for the names of the regions to remove
     * @return the statistics of the other regions
     */
    public RegionShares withoutRegions(Predicate<String> isSuppressed) {
        SortedMap<String, MeanAccumulator> retained = new TreeMap<>(sumsByRegion);
        retained.keySet().removeIf(isSuppressed);
        return new RegionShares(division, attribute, retained, minFaceCount, chance);
    }

    @Override
    public String toString() {
        return "RegionShares[attribute=" + attribute.name() + ", division=" + division.name() + ", regions="
                + sumsByRegion.size() + ", p=" + chance.p() + "]";
    }

    private MeanAccumulator getSum(String region) {
        Preconditions.checkArgument(
                sumsByRegion.containsKey(region),
                "region is \"%s\", but must be a %s that is not suppressed",
                region,
                division.name());
        return Objects.requireNonNull(sumsByRegion.get(region));
    }
}
