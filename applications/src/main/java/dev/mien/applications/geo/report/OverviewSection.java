package dev.mien.applications.geo.report;

import dev.mien.applications.geo.chance.Chance;
import dev.mien.applications.geo.faces.Omission;
import dev.mien.applications.geo.survey.Coverage;
import dev.mien.applications.geo.survey.Division;
import dev.mien.applications.internal.geo.math.PermutationTest;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes the first report section: the scope, the face counts by location, and the omissions. */
final class OverviewSection {
    private static final int MAX_LISTED_REGIONS = 5;

    private OverviewSection() {}

    static void write(ReportContext report) {
        Coverage coverage = report.coverage;
        report.html.addMarkup(
                "<p class=\"warning\"><b>This page describes the photos that were collected, not the people of"
                        + " any location.</b> The photographers, dates, cameras and purposes all bias the results."
                        + " Cells and regions with fewer than " + coverage.minFaceCount()
                        + " faces are excluded from every map, average and export.</p>");
        report.html.addMarkup("<div class=\"tiles\">"
                + renderTile(ReportFormats.formatCount(coverage.intake().photos()), "photos")
                + renderTile(ReportFormats.formatCount(coverage.faces()), "usable faces")
                + renderTile(ReportFormats.formatCount(coverage.mappedFaceCount()), "mapped faces")
                + renderTile(
                        ReportFormats.formatCount(coverage.counts().values().size()),
                        "cells of "
                                + ReportFormats.formatDegrees(coverage.scale().cell()))
                + "</div>");
        report.html.addSection(
                "Face locations",
                "Each badge shows the result of a permutation test, which randomly reassigns the faces"
                        + " to the locations up to "
                        + PermutationTest.DEFAULT_PERMUTATION_COUNT + " times. A pattern is significant if at most "
                        + ReportFormats.formatPercent(Chance.SIGNIFICANCE_LEVEL)
                        + " of the permutations give an equally strong one."
                        + " Significance says nothing about cause or effect size.");
        report.addFigures(1, List.of(renderCountMap(report, report.basemap, coverage)));
        Map<String, Long> omitted = new LinkedHashMap<>();
        for (Omission reason : Omission.values()) {
            if (coverage.intake().count(reason) > 0) {
                omitted.put(reason.description(), coverage.intake().count(reason));
                report.exports.addOmission(reason, coverage.intake().count(reason));
            }
        }
        long suppressedCount = coverage.faces() - coverage.mappedFaceCount();
        omitted.put("faces in cells with fewer than " + coverage.minFaceCount(), suppressedCount);
        report.exports.addSuppressed(coverage.minFaceCount(), suppressedCount);
        report.html.addTable(
                List.of("Omitted", "Count"),
                omitted.entrySet().stream()
                        .map(row -> List.of(row.getKey(), ReportFormats.formatCount(row.getValue()))));
        if (coverage.intake().count(Omission.DUPLICATE) > 0) {
            report.html.addMarkup(ReportContext.renderNote(
                    "Without person ids, the duplicates can include different people who look alike,"
                            + " especially young children."));
        }
    }

    /** Exports all region counts, and lists the largest regions of each division. */
    static void writeRegions(ReportContext report, Map<Division, Map<String, Integer>> divisions) {
        divisions.forEach((division, counts) ->
                counts.forEach((region, faceCount) -> report.exports.add(division, region, "faces", faceCount)));
        report.addFigures(
                3,
                divisions.entrySet().stream()
                        .map(entry -> renderRegionCounts(entry.getKey(), entry.getValue()))
                        .toList());
    }

    private static String renderRegionCounts(Division division, Map<String, Integer> counts) {
        List<Charts.BarRow> rows = counts.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                .limit(MAX_LISTED_REGIONS)
                .map(region ->
                        new Charts.BarRow(region.getKey(), "", "", ReportFormats.formatFaceCount(region.getValue())))
                .toList();
        return ReportContext.renderFigure(
                "By " + ReportFormats.formatColumnName(division.name()),
                "",
                "<div class=\"list\">" + Charts.renderBars(rows) + "</div>"
                        + (counts.size() > MAX_LISTED_REGIONS
                                ? ReportContext.renderNote("And " + (counts.size() - MAX_LISTED_REGIONS) + " more.")
                                : "")
                        + (counts.isEmpty() ? ReportContext.renderNote("No region has the minimum face count.") : ""));
    }

    static String renderCountMap(ReportContext report, Basemap basemap, Coverage coverage) {
        DoubleSummaryStatistics range = coverage.counts().summarize();
        return ReportContext.renderFigure(
                "Faces in each cell of "
                        + ReportFormats.formatDegrees(coverage.scale().cell()),
                "",
                report.recordMap(
                        basemap,
                        coverage.counts(),
                        ColorScale.logarithmic(range.getMin(), range.getMax(), ReportFormats::formatCount),
                        "faces"));
    }

    private static String renderTile(String value, String label) {
        return "<div><b>" + value + "</b>" + label + "</div>";
    }
}
