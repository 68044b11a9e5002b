package dev.mien.applications.geo.report;

import dev.mien.applications.internal.report.SvgWriter;
import dev.mien.core.image.Box;
import dev.mien.core.image.Point;
import dev.mien.core.internal.XmlEscaper;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Renders bar charts, matrices, heatmaps and histograms as HTML and inline SVG, without requiring fonts. */
final class Charts {
    /**
     * One row of a bar chart.
     *
     * @param barMarkup the result of {@link #renderStackedBar} or {@link #renderDot}
     * @param valueText the formatted value
     * @param faceCountText the formatted sample size
     */
    record BarRow(String label, String barMarkup, String valueText, String faceCountText) {}

    private static final int ROWS_PER_COLUMN = 12;
    private static final int MAX_LABEL_LENGTH = 26;
    private static final double CHARACTER_WIDTH = 7;

    private Charts() {}

    /** Renders a bar chart, in several columns if it has more than {@link #ROWS_PER_COLUMN} rows. */
    static String renderBars(List<BarRow> rows) {
        int labelWidth = Math.min(
                        MAX_LABEL_LENGTH,
                        rows.stream().mapToInt(row -> row.label.length()).max().orElse(0))
                + 2;
        return rows.stream()
                .map(row -> "<div><span>" + XmlEscaper.escapeText(row.label) + "</span><div>" + row.barMarkup
                        + "</div><span>" + XmlEscaper.escapeText(row.valueText) + "</span><span>"
                        + XmlEscaper.escapeText(row.faceCountText) + "</span></div>")
                .collect(Collectors.joining(
                        "",
                        "<div class=\"bars" + (rows.size() > ROWS_PER_COLUMN ? " multi-column" : "")
                                + "\" style=\"--label:" + labelWidth + "ch\">",
                        "</div>"));
    }

    /**
     * Renders fractions that sum to at most 1 in categorical colors. Categories beyond the palette get its last color.
     */
    static String renderStackedBar(double[] fractions) {
        return IntStream.range(0, fractions.length)
                .mapToObj(k -> "<i style=\"width:" + SvgWriter.formatCoordinate(100 * fractions[k]) + "%;background:"
                        + ColorScale.getCategoryColor(Math.min(k, ColorScale.categoryCount() - 1)) + "\"></i>")
                .collect(Collectors.joining());
    }

    /** Renders a marker at the position of {@code value} on {@code scale}. */
    static String renderDot(double value, ColorScale scale) {
        return "<b style=\"left:" + SvgWriter.formatCoordinate(100 * scale.normalize(value)) + "%;background:"
                + scale.getColor(value) + "\"></b>";
    }

    /** Renders the legend of {@link #renderStackedBar}. */
    static String renderCategoryLegend(List<String> labels) {
        int visibleCount = Math.min(labels.size(), ColorScale.categoryCount());
        return IntStream.range(0, visibleCount)
                .mapToObj(k -> "<span><i style=\"background:" + ColorScale.getCategoryColor(k) + "\"></i>"
                        + XmlEscaper.escapeText(
                                k == visibleCount - 1 && labels.size() > visibleCount ? "all others" : labels.get(k))
                        + "</span>")
                .collect(Collectors.joining("", "<div class=\"category-legend\">", "</div>"));
    }

    /** Renders a square matrix of colors with row and column labels. Values are printed if the cells are large. */
    static String renderMatrix(List<String> labels, ToDoubleBiFunction<String, String> value, ColorScale scale) {
        double margin = 14
                + CHARACTER_WIDTH
                        * Math.min(
                                MAX_LABEL_LENGTH,
                                labels.stream().mapToInt(String::length).max().orElse(0));
        double cellSize = Math.min(56, 760.0 / labels.size());
        double chartSize = margin + cellSize * labels.size();
        String font = "font-size=\"" + SvgWriter.formatCoordinate(Math.min(12, 0.75 * cellSize)) + "\" ";
        SvgWriter svg = SvgWriter.inline(chartSize, chartSize, "matrix");
        for (int row = 0; row < labels.size(); row++) {
            String label = labels.get(row);
            String truncatedLabel = label.codePointCount(0, label.length()) > MAX_LABEL_LENGTH
                    ? label.substring(0, label.offsetByCodePoints(0, MAX_LABEL_LENGTH - 1)) + "…"
                    : label;
            double center = margin + cellSize * (row + 0.5);
            svg.addText(new Point(margin - 6, center), font + "text-anchor=\"end\"", truncatedLabel)
                    .addText(new Point(6 - margin, center), font + "transform=\"rotate(-90)\"", truncatedLabel);
            for (int column = 0; column < labels.size(); column++) {
                double entry = value.applyAsDouble(label, labels.get(column));
                Box box = new Box(margin + cellSize * column, margin + cellSize * row, cellSize, cellSize);
                svg.addRectangle(
                        box,
                        scale.getColor(entry),
                        label + ", " + labels.get(column) + ": " + scale.formatValue(entry));
                if (cellSize >= 30) {
                    String textColor = Math.abs(scale.normalize(entry) - 0.5) > 0.35 ? "#fff" : "#222";
                    svg.addText(
                            box.centre(),
                            font + "text-anchor=\"middle\" fill=\"" + textColor + "\"",
                            scale.formatValue(entry));
                }
            }
        }
        return "<div style=\"margin:auto;max-width:" + SvgWriter.formatCoordinate(1.15 * chartSize) + "px\">"
                + svg.toMarkup() + "</div>";
    }

    /** Renders a grid of fractions, with the darkest color at the maximum. */
    static String renderHeatmap(double[][] fractions) {
        double max =
                Arrays.stream(fractions).flatMapToDouble(Arrays::stream).max().orElseThrow();
        ColorScale scale = ColorScale.sequential(0, 1, Double::toString);
        SvgWriter svg = SvgWriter.inline(fractions[0].length, fractions.length, "heatmap");
        for (int row = 0; row < fractions.length; row++) {
            for (int column = 0; column < fractions[row].length; column++) {
                svg.addRectangle(new Box(column, row, 1, 1), scale.getColor(fractions[row][column] / max), "");
            }
        }
        return svg.toMarkup();
    }

    /** Renders a histogram whose axis starts at 0 and has bins of {@code binWidth}. */
    static String renderHistogram(double[] fractions, double binWidth, DoubleFunction<String> formatter) {
        double max = Arrays.stream(fractions).max().orElseThrow();
        double width = 200.0 / fractions.length;
        SvgWriter svg = SvgWriter.inline(236, 150, "histogram");
        for (int bin = 0; bin < fractions.length; bin++) {
            double height = 0.5 + 120 * fractions[bin] / max;
            svg.addRectangle(
                    new Box(18 + bin * width, 128 - height, width - 1, height),
                    "#225ea8",
                    formatter.apply(fractions[bin]));
        }
        for (int bin = 0; bin <= fractions.length; bin += 5) {
            svg.addText(
                    new Point(18 + bin * width, 140),
                    "font-size=\"11\" text-anchor=\"middle\"",
                    formatter.apply(bin * binWidth));
        }
        return svg.toMarkup();
    }
}
