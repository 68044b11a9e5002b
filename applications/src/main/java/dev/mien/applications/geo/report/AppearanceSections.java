package dev.mien.applications.geo.report;

import dev.mien.applications.geo.appearance.Component;
import dev.mien.applications.geo.appearance.DirectionField;
import dev.mien.applications.geo.appearance.EigenfaceMap;
import dev.mien.applications.geo.appearance.FaceClusters;
import dev.mien.applications.geo.appearance.GlobalCca;
import dev.mien.applications.geo.appearance.LocalAverages;
import dev.mien.applications.geo.sphere.Cell;
import dev.mien.applications.geo.survey.AverageFace;
import dev.mien.applications.geo.survey.CellMap;
import dev.mien.applications.geo.zones.Zone;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the report sections on how appearance varies with location. */
final class AppearanceSections {
    private static final double PORTRAIT_STANDARD_DEVIATIONS = 2.5;
    private static final int MAX_CLUSTER_PORTRAITS = 32;
    private static final int MAX_CLUSTER_MAPS = 6;
    private static final int MAX_MEMBER_PORTRAITS = 10;

    private AppearanceSections() {}

    static void writeLocalAverages(ReportContext report, LocalAverages averages) {
        int minWeight = Math.max(LocalAverages.MIN_TOTAL_WEIGHT, report.coverage.minFaceCount());
        if (averages.faces().isEmpty()) {
            report.omitSection("Local average faces", "A cell with a total kernel weight of " + minWeight + " faces.");
            return;
        }
        report.html.addSection(
                "Local average faces",
                "Each image is the mean of the nearby faces, weighted by a Gaussian kernel with a bandwidth of "
                        + ReportFormats.formatDegrees(report.coverage.scale().sigma())
                        + ". A location is omitted if its total weight is below "
                        + minWeight + ".");
        report.exports.add(CellMap.of("local average weight", averages.faces(), AverageFace::weight));
        report.addFigures(
                1,
                List.of(ReportContext.renderFigure(
                        "Mean face by cell", "", report.basemap.renderFaces(averages.faces()))));
    }

    static void writeEigenfaces(ReportContext report, List<EigenfaceMap> eigenfaces) {
        if (eigenfaces.isEmpty() || report.coverage.counts().values().size() < 2) {
            report.omitSection("Eigenfaces", "Two mapped cells.");
            return;
        }
        report.html.addSection(
                "Eigenfaces",
                "The principal components of these faces, regardless of location. The first ones often reflect"
                        + " lighting and color. The maps show where the mean score is low (blue) or high (red).");
        double maxMagnitude = ReportContext.findMaxMagnitude(
                eigenfaces.stream().map(eigenface -> eigenface.component().map()));
        report.addFigures(
                3,
                eigenfaces.stream()
                        .map(eigenface -> {
                            String title = eigenface.component().map().title();
                            return ReportContext.renderFigure(
                                    title,
                                    report.recordTest(title, eigenface.chance()),
                                    renderComponent(report, eigenface.component(), maxMagnitude));
                        })
                        .toList());
    }

    static void writeGlobalCca(ReportContext report, GlobalCca cca) {
        String title = "Appearance components correlated with location";
        if (cca.components().isEmpty() || report.coverage.counts().values().size() < 2) {
            report.omitSection(
                    title,
                    "Two mapped cells, and two bins of "
                            + ReportFormats.formatDegrees(
                                    report.coverage.scale().ccaCell()) + " with " + report.coverage.minFaceCount()
                            + " faces each.");
            return;
        }
        report.html.addSection(
                title,
                "Canonical correlation analysis (CCA) finds the combinations of eigenfaces that"
                        + " differ most between bins of "
                        + ReportFormats.formatDegrees(report.coverage.scale().ccaCell())
                        + ". Even randomly located faces give some correlation, so check the permutation test.");
        report.html.addMarkup("<p>" + report.recordTest("appearance by bin", cca.chance()) + "</p>");
        double maxMagnitude =
                ReportContext.findMaxMagnitude(cca.components().stream().map(Component::map));
        List<String> figures = new ArrayList<>();
        for (int k = 0; k < cca.components().size(); k++) {
            Component component = cca.components().get(k);
            report.exports.add(
                    "component",
                    component.map().title(),
                    "correlation",
                    cca.correlations().get(k));
            figures.add(ReportContext.renderFigure(
                    String.format(
                            Locale.ROOT,
                            "Component %d, correlation %.2f",
                            k + 1,
                            cca.correlations().get(k)),
                    "",
                    renderComponent(report, component, maxMagnitude)));
        }
        report.addFigures(3, figures);
    }

    private static String renderComponent(ReportContext report, Component component, double maxMagnitude) {
        return ReportContext.renderPortraitRow(Stream.of(
                        InlineImages.renderPortrait(component.face(-PORTRAIT_STANDARD_DEVIATIONS), "low"),
                        InlineImages.renderPortrait(component.image(), "difference"),
                        InlineImages.renderPortrait(component.face(PORTRAIT_STANDARD_DEVIATIONS), "high")))
                + report.recordMap(
                        component.map(),
                        ColorScale.diverging(0, maxMagnitude, ReportFormats::formatSigned),
                        "mean, in standard deviations");
    }

    static void writeDirections(ReportContext report, DirectionField field) {
        String title = "Direction of appearance change";
        if (field.lines().isEmpty()) {
            report.omitSection(title, "More faces around a cell, at locations that are not collinear.");
            return;
        }
        report.html.addSection(
                title,
                "Each line shows the direction of maximal change among the faces within "
                        + ReportFormats.formatDegrees(report.coverage.scale().radius())
                        + ". Thin gray lines are not significant. A bold line is significant, and also passes a"
                        + " correction for multiple tests, so that at most "
                        + ReportFormats.formatPercent(DirectionField.FALSE_DISCOVERY_RATE)
                        + " of the bold lines are expected to be false positives.");
        CellMap azimuths = CellMap.of("direction azimuth", field.lines(), DirectionField.Line::azimuth);
        CellMap significant = CellMap.of(
                "direction correlation beyond chance", field.significantLines(), DirectionField.Line::correlation);
        List.of(
                        azimuths,
                        CellMap.of("direction correlation", field.lines(), DirectionField.Line::correlation),
                        CellMap.of(
                                "direction p",
                                field.lines(),
                                line -> line.chance().p()),
                        significant)
                .forEach(report.exports::add);
        ColorScale scale = ColorScale.sequential(
                0, ReportContext.findMaxMagnitude(Stream.of(significant)), ReportFormats::formatNumber);
        int significantCount = significant.values().size();
        report.addFigures(
                1,
                List.of(ReportContext.renderFigure(
                        "Local CCA",
                        ReportContext.renderBadge(
                                significantCount > 0,
                                significantCount + " of "
                                        + ReportFormats.formatQuantity(
                                                field.lines().size(), "line") + " significant"),
                        report.basemap.renderLines(azimuths, significant, scale)
                                + (significantCount > 0 ? scale.renderLegend("correlation with position") : ""))));
    }

    static void writeClusters(ReportContext report, FaceClusters result) {
        List<FaceClusters.Cluster> clusters = result.clusters();
        if (clusters.size() < 2 || report.coverage.counts().values().size() < 2) {
            report.omitSection(
                    "Face clusters",
                    "Two mapped cells, and two clusters of " + report.coverage.minFaceCount() + " faces each.");
            return;
        }
        report.html.addSection(
                "Face clusters",
                "A learned dictionary clusters the faces by appearance alone. A cluster is overrepresented where its"
                        + " map is red, and underrepresented where it is blue.");
        clusters.stream().map(FaceClusters.Cluster::excessDensity).forEach(report.exports::add);
        report.addFigures(
                1,
                List.of(ReportContext.renderFigure(
                        (clusters.size() > MAX_CLUSTER_PORTRAITS ? "The largest of " : "") + clusters.size()
                                + " clusters, with their face counts",
                        report.recordTest("clusters by cell", result.chance()),
                        renderPortraits(clusters, MAX_CLUSTER_PORTRAITS))));
        List<FaceClusters.Cluster> mapped =
                clusters.stream().limit(MAX_CLUSTER_MAPS).toList();
        ColorScale excessScale = ColorScale.diverging(
                0,
                ReportContext.findMaxMagnitude(mapped.stream().map(FaceClusters.Cluster::excessDensity)),
                density -> ReportFormats.formatSigned(100 * density));
        report.addFigures(
                3,
                IntStream.range(0, mapped.size())
                        .mapToObj(k -> ReportContext.renderFigure(
                                "Cluster " + (k + 1) + ", of "
                                        + ReportFormats.formatFaceCount(
                                                mapped.get(k).face().weight()),
                                InlineImages.renderPortrait(mapped.get(k).face().image(), ""),
                                report.recordMap(
                                        mapped.get(k).excessDensity(),
                                        excessScale,
                                        "density minus overall density, in percentage points")))
                        .toList());
        writeSuperClusters(report, result.superClusters());
    }

    private static void writeSuperClusters(ReportContext report, List<FaceClusters.SuperCluster> superClusters) {
        if (superClusters.isEmpty()) {
            report.omitSection(
                    "Super-clusters", "Four clusters, which form two groups with different spatial densities.");
            return;
        }
        report.html.addElement(
                "p", "Non-negative matrix factorization groups the clusters by their spatial densities.");
        List<String> figures = new ArrayList<>();
        for (FaceClusters.SuperCluster superCluster : superClusters) {
            ColorScale scale =
                    ColorScale.sequential(0, superCluster.density().summarize().getMax(), ReportFormats::formatPercent);
            figures.add(ReportContext.renderFigure(
                    "Super-cluster " + (figures.size() + 1) + ", of "
                            + ReportFormats.formatQuantity(
                                    superCluster.members().size(), "cluster"),
                    "",
                    report.recordMap(superCluster.density(), scale, "percentage of its faces")
                            + renderPortraits(superCluster.members(), MAX_MEMBER_PORTRAITS)));
        }
        report.addFigures(3, figures);
    }

    private static String renderPortraits(List<FaceClusters.Cluster> clusters, int maxCount) {
        return "<div class=\"small\">"
                + ReportContext.renderPortraitRow(clusters.stream()
                        .limit(maxCount)
                        .map(cluster -> InlineImages.renderPortrait(
                                cluster.face().image(),
                                ReportFormats.formatCount(cluster.face().weight()))))
                + "</div>";
    }

    static void writeZones(ReportContext report, List<Zone> zones) {
        if (zones.size() < 2 || report.coverage.counts().values().size() < 2 * zones.size()) {
            report.omitSection("Zones", "Two zones, and twice as many mapped cells as zones.");
            return;
        }
        report.html.addSection(
                "Zones",
                "Normalized cuts separate neighboring locations that differ in attributes and appearance. Any map"
                        + " can be partitioned, so the boundaries are meaningful only if other tests are significant.");
        Map<Cell, Integer> zoneByCell = new TreeMap<>();
        IntStream.range(0, zones.size())
                .forEach(k -> zones.get(k).cells().forEach(cell -> zoneByCell.put(cell, k + 1)));
        report.exports.add(CellMap.of("zone", zoneByCell, zone -> zone));
        report.addFigures(
                1,
                List.of(ReportContext.renderFigure(
                        zones.size() + " zones, with their mean faces",
                        "",
                        report.basemap.renderGroups(
                                        zones.stream().map(Zone::cells).toList())
                                + ReportContext.renderPortraitRow(IntStream.range(0, zones.size())
                                        .mapToObj(k -> "<div class=\"zone\" style=\"border-color:"
                                                + ColorScale.getCategoryColor(k) + "\">"
                                                + InlineImages.renderPortrait(
                                                        zones.get(k).face().image(),
                                                        (k + 1) + ": "
                                                                + ReportFormats.formatFaceCount(zones.get(k)
                                                                        .face()
                                                                        .weight()))
                                                + "</div>")))));
    }
}
