package dev.mien.applications.geo.report;

import dev.mien.applications.geo.chance.Chance;
import dev.mien.applications.geo.survey.CellMap;
import dev.mien.applications.geo.survey.Coverage;
import dev.mien.applications.internal.report.HtmlWriter;
import dev.mien.core.internal.XmlEscaper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The state that the report sections write to: the HTML page, the export table and the main basemap. */
final class ReportContext {
    final HtmlWriter html;
    final ExportTable exports = new ExportTable();
    final Coverage coverage;
    final Basemap basemap;

    private final List<List<String>> omittedSections = new ArrayList<>();
    private int basemapCount;

    ReportContext(String title, Coverage coverage) {
        this.html = new HtmlWriter(title, loadStylesheet());
        this.coverage = coverage;
        this.basemap = addBasemap(coverage);
    }

    private static String loadStylesheet() {
        try (InputStream in = Objects.requireNonNull(ReportContext.class.getResourceAsStream("report.css"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Creates a basemap for the cells of {@code area}, and adds its outline definition to the page. */
    Basemap addBasemap(Coverage area) {
        Basemap areaBasemap = new Basemap(area.counts().values().keySet(), "land" + basemapCount++);
        html.addMarkup(areaBasemap.renderDefinition());
        return areaBasemap;
    }

    /** Records that the section {@code title} is omitted, because the data does not meet {@code requirement}. */
    void omitSection(String title, String requirement) {
        omittedSections.add(List.of(title, requirement));
    }

    /** Lists the omitted sections, if there are any. */
    void writeOmittedSections() {
        if (!omittedSections.isEmpty()) {
            html.addSection("Too little data", "These sections are omitted. Each requires:");
            html.addMarkup(omittedSections.stream()
                    .map(section -> "<dt>" + XmlEscaper.escapeText(section.get(0)) + "</dt><dd>"
                            + XmlEscaper.escapeText(section.get(1)) + "</dd>")
                    .collect(Collectors.joining("\n", "<dl>", "</dl>\n")));
        }
    }

    /** Adds a grid of figures with up to {@code columnCount} columns. */
    void addFigures(int columnCount, List<String> figures) {
        html.addMarkup("<div class=\"columns-" + columnCount + "\">" + String.join("\n", figures) + "</div>\n");
    }

    /** Renders a figure. {@code aside} is the markup next to the title: a badge, a portrait or the empty string. */
    static String renderFigure(String title, String aside, String contents) {
        return "<figure><figcaption><b>" + XmlEscaper.escapeText(title) + "</b>" + aside + "</figcaption>" + contents
                + "</figure>";
    }

    /** Exports the p-value of a permutation test, and returns its badge. */
    String recordTest(String subject, Chance chance) {
        exports.add("test", subject, "p", chance.p());
        return renderBadge(
                chance.isExceeded(),
                (chance.isExceeded() ? "Significant, " : "Not significant, ") + ReportFormats.formatPValue(chance));
    }

    static String renderBadge(boolean significant, String text) {
        return "<span class=\"badge" + (significant ? " significant" : "") + "\">" + XmlEscaper.escapeText(text)
                + "</span>";
    }

    /** Exports {@code map}, and returns its markup with a legend. */
    String recordMap(CellMap map, ColorScale scale, String caption) {
        return recordMap(basemap, map, scale, caption);
    }

    String recordMap(Basemap background, CellMap map, ColorScale scale, String caption) {
        exports.add(map);
        return background.renderCells(map, scale) + scale.renderLegend(caption);
    }

    static String renderNote(String text) {
        return "<p class=\"note\">" + XmlEscaper.escapeText(text) + "</p>";
    }

    static String renderPortraitRow(Stream<String> portraits) {
        return portraits.collect(Collectors.joining("", "<div class=\"portraits\">", "</div>"));
    }

    /** Returns the maximum absolute value in {@code maps}, or 0 if they are empty. */
    static double findMaxMagnitude(Stream<CellMap> maps) {
        return maps.flatMap(map -> map.values().values().stream())
                .mapToDouble(Math::abs)
                .max()
                .orElse(0);
    }
}
