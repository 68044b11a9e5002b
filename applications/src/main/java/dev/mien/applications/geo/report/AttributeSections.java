package dev.mien.applications.geo.report;

import dev.mien.applications.geo.attributes.AttributeMaps;
import dev.mien.applications.geo.attributes.GeoAttribute;
import dev.mien.applications.geo.attributes.RegionShares;
import dev.mien.applications.geo.sphere.Cell;
import dev.mien.applications.geo.sphere.Extent;
import dev.mien.applications.geo.survey.CellMap;
import dev.mien.applications.geo.survey.Coverage;
import dev.mien.features.photo.Place;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Writes the report sections on attributes, by cell and by region. */
final class AttributeSections {
    private static final int MAX_CONTRASTED_VALUES = 3;
    private static final int MAX_BAR_COUNT = 60;

    private AttributeSections() {}

    static void writeAttribute(ReportContext report, AttributeMaps maps, List<RegionShares> regionTables) {
        GeoAttribute attribute = maps.attribute();
        String title = ReportFormats.formatColumnName(attribute.name());
        int minCount = report.coverage.minFaceCount();
        String rule = attribute.isNumeric()
                ? minCount + " faces with a known value"
                : minCount + " faces with a value and " + minCount + " without it";
        List<String> figures = renderMaps(report, report.basemap, maps, "");
        regionTables.forEach(table -> exportRegions(report, table));
        List<String> regionFigures = regionTables.stream()
                .flatMap(table -> renderRegionFigure(report, table).stream())
                .toList();
        if (figures.isEmpty() && regionFigures.isEmpty()) {
            report.omitSection(title, "A cell, or two regions, with " + rule + ".");
            return;
        }
        report.html.addSection(
                title,
                "A cell or a region requires " + rule + ", and is omitted if subtraction would isolate a smaller group."
                        + (attribute.isNumeric() || figures.isEmpty()
                                ? ""
                                : " A contrast is (n₁ − n₂) / (n₁ + n₂ + 20) for the counts of two values, so it is"
                                        + " closer to zero in cells with few faces."));
        if (!figures.isEmpty()) {
            report.addFigures(Math.min(2, figures.size()), figures);
        }
        regionFigures.forEach(figure -> report.addFigures(1, List.of(figure)));
    }

    static void writeCity(ReportContext report, Coverage city, List<AttributeMaps> attributes) {
        Place center = Extent.around(city.counts().values().keySet().stream()
                        .map(Cell::centre)
                        .toList())
                .center();
        report.html.addSection(
                "Detail map",
                String.format(
                        Locale.ROOT,
                        "The area with the most faces, around latitude %.1f and longitude %.1f.",
                        center.latitude(),
                        center.longitude()));
        Basemap basemap = report.addBasemap(city);
        report.addFigures(
                2,
                Stream.concat(
                                Stream.of(OverviewSection.renderCountMap(report, basemap, city)),
                                attributes.stream()
                                        .flatMap(maps -> renderMaps(report, basemap, maps, " close up").stream()))
                        .toList());
    }

    /** Renders and exports the maps that have at least one cell. */
    private static List<String> renderMaps(
            ReportContext report, Basemap basemap, AttributeMaps maps, String exportSuffix) {
        GeoAttribute attribute = maps.attribute();
        List<String> figures = new ArrayList<>();
        Supplier<String> badge = () ->
                figures.isEmpty() ? report.recordTest(attribute.name() + " by cell" + exportSuffix, maps.chance()) : "";
        if (attribute.isNumeric()) {
            CellMap mean = maps.mean();
            return mean.values().isEmpty()
                    ? List.of()
                    : List.of(ReportContext.renderFigure(
                            "Mean " + ReportFormats.formatColumnName(attribute.name()),
                            badge.get(),
                            report.recordMap(
                                    basemap,
                                    mean,
                                    createRangeScale(mean.values().values()),
                                    "mean")));
        }
        List<String> values = attribute.values();
        for (int second = 1; second < Math.min(MAX_CONTRASTED_VALUES, values.size()); second++) {
            for (String first : values.subList(0, second)) {
                CellMap contrast = maps.contrast(first, values.get(second));
                if (!contrast.values().isEmpty()) {
                    figures.add(ReportContext.renderFigure(
                            first + " versus " + values.get(second),
                            badge.get(),
                            report.recordMap(
                                    basemap,
                                    contrast,
                                    ColorScale.diverging(0, 1, ReportFormats::formatSigned),
                                    "blue: more " + values.get(second) + "; red: more " + first)));
                }
            }
        }
        values.stream().map(maps::share).forEach(report.exports::add);
        selectFeaturedValue(attribute, value -> maps.share(value).values().size())
                .ifPresent(value -> {
                    CellMap fraction = maps.share(value);
                    figures.add(ReportContext.renderFigure(
                            "Percentage of " + value,
                            badge.get(),
                            report.recordMap(
                                    basemap,
                                    fraction,
                                    createFractionScale(fraction.values().values()),
                                    "of the cell's faces")));
                });
        return figures;
    }

    /**
     * Selects the value that is published in the most areas, if there is one. A tie goes to the most frequent value,
     * except that the minority value of a binary attribute is more informative.
     */
    private static Optional<String> selectFeaturedValue(GeoAttribute attribute, ToLongFunction<String> areaCounter) {
        List<String> values = new ArrayList<>(attribute.values());
        if (values.size() == 2) {
            Collections.reverse(values);
        }
        return values.stream()
                .filter(value -> !value.equals(GeoAttribute.OTHER) && areaCounter.applyAsLong(value) > 0)
                .reduce((best, next) -> areaCounter.applyAsLong(next) > areaCounter.applyAsLong(best) ? next : best);
    }

    /** Renders the mean or the featured value, if at least two regions have it. */
    private static Optional<String> renderRegionFigure(ReportContext report, RegionShares table) {
        GeoAttribute attribute = table.attribute();
        Optional<String> featured = selectFeaturedValue(
                attribute, value -> listRegions(table, value).size());
        Map<String, Double> values = new TreeMap<>();
        if (attribute.isNumeric()) {
            table.regions().forEach(region -> values.put(region, table.mean(region)));
        }
        featured.ifPresent(value ->
                listRegions(table, value).forEach(region -> values.put(region, table.share(region, value))));
        String measure = featured.map(value -> "percentage of " + value)
                .orElse("mean " + ReportFormats.formatColumnName(attribute.name()));
        return values.size() < 2 ? Optional.empty() : Optional.of(renderRegionValues(report, table, values, measure));
    }

    private static List<String> listRegions(RegionShares table, String value) {
        return table.regions().stream()
                .filter(region -> table.values(region).contains(value))
                .toList();
    }

    private static String renderRegionValues(
            ReportContext report, RegionShares table, Map<String, Double> values, String measure) {
        GeoAttribute attribute = table.attribute();
        List<String> categories = attribute.values().stream()
                .filter(value -> !listRegions(table, value).isEmpty())
                .toList();
        ColorScale scale =
                attribute.isNumeric() ? createRangeScale(values.values()) : createFractionScale(values.values());
        List<Charts.BarRow> rows = values.keySet().stream()
                .sorted(Comparator.comparingLong(table::faces).reversed())
                .limit(MAX_BAR_COUNT)
                .map(region -> Map.entry(region, Objects.requireNonNull(values.get(region))))
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .map(region -> new Charts.BarRow(
                        region.getKey(),
                        attribute.isNumeric()
                                ? Charts.renderDot(region.getValue(), scale)
                                : Charts.renderStackedBar(categories.stream()
                                        .mapToDouble(value ->
                                                table.values(region.getKey()).contains(value)
                                                        ? table.share(region.getKey(), value)
                                                        : 0)
                                        .toArray()),
                        attribute.isNumeric()
                                ? ReportFormats.formatAligned(region.getValue())
                                : ReportFormats.formatWholePercent(region.getValue()),
                        ReportFormats.formatFaceCount(table.faces(region.getKey()))))
                .toList();
        String title = ReportFormats.formatColumnName(attribute.name()) + " by "
                + ReportFormats.formatColumnName(table.division().name());
        return ReportContext.renderFigure(
                title,
                report.recordTest(attribute.name() + " by " + table.division().name(), table.chance()),
                table.division()
                                .outlines()
                                .map(outlines -> report.basemap.renderRegions(outlines, values, scale)
                                        + scale.renderLegend(measure))
                                .orElse("")
                        + Charts.renderCategoryLegend(categories)
                        + Charts.renderBars(rows)
                        + ReportContext.renderNote("The values are the " + measure + "."
                                + (attribute.isNumeric()
                                        ? " The axis ranges from " + scale.formatRange() + "."
                                        : " A bar omits suppressed values.")
                                + (values.size() > MAX_BAR_COUNT
                                        ? " These are the " + MAX_BAR_COUNT + " largest of " + values.size()
                                                + " regions."
                                        : "")));
    }

    private static void exportRegions(ReportContext report, RegionShares table) {
        String name = table.attribute().name();
        for (String region : table.regions()) {
            report.exports.add(table.division(), region, name + ": faces", table.faces(region));
            if (table.attribute().isNumeric()) {
                report.exports.add(table.division(), region, name + ": mean", table.mean(region));
            }
            table.values(region)
                    .forEach(value -> report.exports.add(
                            table.division(), region, name + ": share of " + value, table.share(region, value)));
        }
    }

    private static ColorScale createFractionScale(Collection<Double> fractions) {
        return ColorScale.sequential(0, Collections.max(fractions), ReportFormats::formatPercent);
    }

    private static ColorScale createRangeScale(Collection<Double> values) {
        return ColorScale.sequential(Collections.min(values), Collections.max(values), ReportFormats::formatNumber);
    }
}
