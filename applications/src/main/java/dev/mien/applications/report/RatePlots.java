package dev.mien.applications.report;

import dev.mien.applications.internal.report.SvgWriter;
import dev.mien.classifiers.evaluation.Reliability;
import dev.mien.classifiers.evaluation.RocCurve;
import dev.mien.core.image.Box;
import dev.mien.core.image.Point;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Renders SVG plots of one rate against another: reliability diagrams and ROC curves. */
final class RatePlots {
    /** The Okabe-Ito palette without yellow, which is distinguishable with color vision deficiency. */
    private static final List<String> COLORS =
            List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000");

    static final int MAX_CURVE_COUNT = COLORS.size();

    private static final double PLOT_SIZE = 300;
    private static final double LEGEND_WIDTH = 260;
    private static final String CENTERED = "text-anchor=\"middle\"";
    private static final String GRID_STROKE = "stroke=\"#ddd\"";

    private RatePlots() {}

    static String renderReliabilityDiagram(String xLabel, String yLabel, List<Reliability.Bin> bins) {
        SvgWriter svg = createAxes("Calibration plot", xLabel, yLabel, 0);
        for (Reliability.Bin bin : bins) {
            svg.addCircle(
                    toPlotPoint(bin.confidence(), bin.accuracy()),
                    1.5 + 14 * Math.sqrt(bin.weight()),
                    "fill=\"" + COLORS.get(0) + "\" opacity=\".8\"");
        }
        return svg.toMarkup() + "\n";
    }

    /** Renders at most {@link #MAX_CURVE_COUNT} curves, with a legend of their labels. */
    static String renderRocCurves(Map<String, RocCurve> curvesByLabel) {
        SvgWriter svg = createAxes("ROC curve", "False positive rate", "True positive rate (recall)", LEGEND_WIDTH);
        int curveIndex = 0;
        for (Map.Entry<String, RocCurve> curve : curvesByLabel.entrySet()) {
            String stroke = "fill=\"none\" stroke-width=\"2\" stroke=\"" + COLORS.get(curveIndex) + "\"";
            double legendY = 10 + 20.0 * curveIndex++;
            svg.addMarkup("<polyline points=\"%s\" %s/>", formatVertices(curve.getValue()), stroke)
                    .addLine(new Point(PLOT_SIZE + 20, legendY), new Point(PLOT_SIZE + 40, legendY), stroke)
                    .addText(new Point(PLOT_SIZE + 46, legendY + 4), "", curve.getKey());
        }
        return svg.toMarkup() + "\n";
    }

    /** Rounds the vertices to whole pixels, which bounds their number. */
    private static String formatVertices(RocCurve curve) {
        return curve.points().stream()
                .map(point -> toPlotPoint(point.falsePositiveRate(), point.truePositiveRate()))
                .map(point -> Math.round(point.x()) + "," + Math.round(point.y()))
                .distinct()
                .collect(Collectors.joining(" "));
    }

    private static SvgWriter createAxes(String title, String xLabel, String yLabel, double legendWidth) {
        Box viewBox = new Box(-60, -20, PLOT_SIZE + 85 + legendWidth, PLOT_SIZE + 75);
        SvgWriter svg = new SvgWriter(
                        viewBox,
                        "width=\"%s\" style=\"max-width:100%%\" font-size=\"13\" aria-label=\"%s\""
                                .formatted(SvgWriter.formatCoordinate(viewBox.width()), title))
                .addLine(toPlotPoint(0, 0), toPlotPoint(1, 1), "stroke=\"#888\" stroke-dasharray=\"4\"")
                .addText(new Point(PLOT_SIZE / 2, PLOT_SIZE + 42), CENTERED, xLabel)
                .addText(new Point(-PLOT_SIZE / 2, -46), CENTERED + " transform=\"rotate(-90)\"", yLabel);
        for (int percent = 0; percent <= 100; percent += 25) {
            double offset = PLOT_SIZE * percent / 100;
            svg.addLine(new Point(offset, 0), new Point(offset, PLOT_SIZE), GRID_STROKE)
                    .addLine(new Point(0, offset), new Point(PLOT_SIZE, offset), GRID_STROKE)
                    .addText(new Point(offset, PLOT_SIZE + 20), CENTERED, percent + "%")
                    .addText(new Point(-8, PLOT_SIZE - offset + 4), "text-anchor=\"end\"", percent + "%");
        }
        return svg;
    }

    private static Point toPlotPoint(double xRate, double yRate) {
        return new Point(PLOT_SIZE * xRate, PLOT_SIZE * (1 - yRate));
    }
}
