package dev.mien.applications.geo.report;

import dev.mien.applications.geo.classify.Affinities;
import dev.mien.applications.geo.classify.Learner;
import dev.mien.applications.geo.faces.Descriptor;
import dev.mien.applications.geo.survey.Division;
import dev.mien.applications.internal.report.HtmlWriter;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the report section on the region classifiers of one division. */
final class ClassifierSection {
    private static final int MAX_REGION_COUNT = 60;
    private static final int MAX_REGION_MAPS = 3;
    private static final ColorScale AFFINITY_SCALE = ColorScale.diverging(0.5, 0.3, ReportFormats::formatWholePercent);

    private ClassifierSection() {}

    /** Writes a comparison of all {@code results}, and the details of the first. */
    static void write(ReportContext report, Division division, List<Affinities> results) {
        String name = ReportFormats.formatColumnName(division.name());
        report.html.addSection(
                "Classification by " + name,
                "One classifier per " + name + " is trained to distinguish its faces"
                        + " from all others, and is tested on held-out faces. Chance accuracy is 50%.");
        results.forEach(result -> result.regions()
                .forEach(region -> report.exports.add(
                        division, region, "accuracy, " + formatMethod(result), result.accuracy(region))));
        if (results.size() > 1) {
            writeComparison(report, results);
        }
        Affinities primary = results.get(0);
        primary.regions()
                .forEach(classifierRegion -> primary.regions()
                        .forEach(other -> report.exports.add(
                                division,
                                other,
                                "affinity to " + classifierRegion,
                                primary.affinity(classifierRegion, other))));
        Set<String> largest = primary.regions().stream()
                .sorted(Comparator.comparingInt(primary::faces).reversed())
                .limit(MAX_REGION_COUNT)
                .collect(Collectors.toSet());
        List<String> ranked = primary.regions().stream()
                .filter(largest::contains)
                .sorted(Comparator.<String>comparingDouble(primary::accuracy).reversed())
                .toList();
        ColorScale accuracyScale = ColorScale.diverging(0.5, 0.5, ReportFormats::formatWholePercent);
        String bars = ReportContext.renderFigure(
                "Accuracy of " + formatMethod(primary),
                report.recordTest("classifiers by " + division.name(), primary.chance()),
                Charts.renderBars(ranked.stream()
                                .map(region -> new Charts.BarRow(
                                        region,
                                        Charts.renderDot(primary.accuracy(region), accuracyScale),
                                        ReportFormats.formatWholePercent(primary.accuracy(region)),
                                        ReportFormats.formatFaceCount(primary.faces(region))))
                                .toList())
                        + ReportContext.renderNote("The mean is " + HtmlWriter.formatPercent(primary.accuracy())
                                + ". The axis ranges from "
                                + accuracyScale.formatRange() + "."
                                + (primary.regions().size() > MAX_REGION_COUNT
                                        ? " These are the " + MAX_REGION_COUNT + " largest regions."
                                        : "")));
        String matrix = ReportContext.renderFigure(
                "Affinities",
                "",
                Charts.renderMatrix(
                                primary.orderRegionsByAffinity().stream()
                                        .filter(largest::contains)
                                        .toList(),
                                primary::affinity,
                                AFFINITY_SCALE)
                        + AFFINITY_SCALE.renderLegend("of the column's faces are accepted by the row's classifier"));
        report.addFigures(ranked.size() > 8 ? 1 : 2, List.of(bars, matrix));
        writeAffinityMaps(report, division, primary, ranked);
    }

    private static void writeAffinityMaps(
            ReportContext report, Division division, Affinities result, List<String> ranked) {
        division.outlines()
                .ifPresent(outlines -> report.addFigures(
                        MAX_REGION_MAPS,
                        ranked.stream()
                                .limit(MAX_REGION_MAPS)
                                .map(classifierRegion -> {
                                    Map<String, Double> affinities = new TreeMap<>();
                                    result.regions()
                                            .forEach(other ->
                                                    affinities.put(other, result.affinity(classifierRegion, other)));
                                    return ReportContext.renderFigure(
                                            "Classified as " + classifierRegion,
                                            "",
                                            report.basemap.renderRegions(outlines, affinities, AFFINITY_SCALE)
                                                    + AFFINITY_SCALE.renderLegend("of the region's faces"));
                                })
                                .toList()));
    }

    private static void writeComparison(ReportContext report, List<Affinities> results) {
        Map<Learner, Map<Descriptor, String>> table = new EnumMap<>(Learner.class);
        results.forEach(result -> table.computeIfAbsent(result.learner(), unused -> new EnumMap<>(Descriptor.class))
                .put(
                        result.descriptor(),
                        HtmlWriter.formatPercent(result.accuracy()) + " (" + ReportFormats.formatPValue(result.chance())
                                + ")"));
        List<Descriptor> descriptors =
                results.stream().map(Affinities::descriptor).distinct().sorted().toList();
        report.html.addTable(
                Stream.concat(Stream.of("Mean accuracy"), descriptors.stream().map(Descriptor::name))
                        .toList(),
                table.entrySet().stream()
                        .map(row -> Stream.concat(
                                        Stream.of(formatLearner(row.getKey())),
                                        descriptors.stream()
                                                .map(descriptor ->
                                                        row.getValue().getOrDefault(descriptor, "")))
                                .toList()));
    }

    private static String formatMethod(Affinities result) {
        return formatLearner(result.learner()) + " on " + result.descriptor();
    }

    private static String formatLearner(Learner learner) {
        return switch (learner) {
            case LDA -> "LDA";
            case SVM -> "linear SVM";
            case FOREST -> "random forest";
        };
    }
}
