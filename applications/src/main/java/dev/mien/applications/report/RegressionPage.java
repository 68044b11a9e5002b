package dev.mien.applications.report;

import dev.mien.applications.internal.dataset.NumberParser;
import dev.mien.applications.internal.report.HtmlWriter;
import dev.mien.applications.report.AnonymizedFaces.Partition;
import dev.mien.applications.report.ColumnGrouper.Group;
import dev.mien.classifiers.evaluation.NumberEvaluation;
import dev.mien.classifiers.evaluation.NumberPrediction;
import dev.mien.classifiers.evaluation.Reliability;
import dev.mien.core.Estimate;
import dev.mien.core.Interval;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Renders the HTML page of a {@link NumberReport}. An instance writes one page. */
final class RegressionPage {
    private static final double INTERVAL_LEVEL = 0.9;
    private static final int MAX_LISTED_ROWS = 20;

    private final NumberEvaluation evaluation;
    private final AnonymizedFaces faces;
    private final HtmlWriter page;

    RegressionPage(NumberEvaluation evaluation, AnonymizedFaces faces) {
        this.evaluation = evaluation;
        this.faces = faces;
        this.page = new HtmlWriter("Evaluation: " + faces.findAttributeName().orElse("numeric labels"));
    }

    /** Returns {@code photoId}, the label, the estimate, and the bounds of its 90% interval. */
    static List<String> formatPredictionRow(String photoId, NumberPrediction prediction) {
        Estimate estimate = prediction.estimate();
        Interval interval = estimate.interval(INTERVAL_LEVEL);
        return Stream.concat(
                        Stream.of(photoId, NumberParser.format(prediction.number())),
                        Stream.of(estimate.value(), interval.low(), interval.high())
                                .map(number -> estimate.rounded(number).toPlainString()))
                .toList();
    }

    void write(Path file) throws IOException {
        addSummary();
        addErrorTable(
                "label",
                "Bias is the mean of the estimate minus the label. Estimates regress toward frequent values, so"
                        + " interval coverage is lower at the extremes.",
                faces.poolSmallGroups(
                        ColumnGrouper.groupCells("label", faces.listLabels()), ColumnGrouper.MAX_GROUP_COUNT));
        addCalibration();
        faces.partitionByColumn()
                .forEach((column, partition) -> addErrorTable(
                        column,
                        "Differences between groups can result from their label distributions alone.",
                        partition));
        page.addSection(
                        "Worst errors",
                        "The largest absolute errors. Mislabeled photos often appear here. "
                                + faces.describeRowNumbers())
                .addTable(
                        List.of("Row", "Label", "Estimate", "90% interval: from", "to"),
                        evaluation.sortByAbsoluteError().stream()
                                .limit(MAX_LISTED_ROWS)
                                .map(error -> formatPredictionRow(faces.formatRowNumber(error.face()), error)));
        page.write(file);
    }

    private void addSummary() {
        Interval maeInterval = evaluation.maeInterval(prediction -> faces.getPersonId(prediction.face()));
        page.addSection(
                "Summary",
                String.format(
                        Locale.ROOT,
                        "The mean absolute error over %,d faces of %,d people is %s (95%% interval: %s to %s)."
                                + " Always predicting the median label gives %s.",
                        evaluation.predictions().size(),
                        faces.countPeople(),
                        formatNumber(evaluation.mae()),
                        formatNumber(maeInterval.low()),
                        formatNumber(maeInterval.high()),
                        formatNumber(evaluation.computeMedianBaseline())));
        page.addElement("p", AnonymizedFaces.SUPPRESSION_NOTE);
    }

    private void addCalibration() {
        page.addSection(
                        "Calibration",
                        String.format(
                                Locale.ROOT,
                                "Points on the diagonal indicate calibrated intervals. The 90%% intervals"
                                        + " cover %s of the labels, and have a mean width of %s.",
                                HtmlWriter.formatPercent(evaluation.coverage(INTERVAL_LEVEL)),
                                formatNumber(evaluation.width(INTERVAL_LEVEL))))
                .addMarkup(RatePlots.renderReliabilityDiagram(
                        "Nominal coverage",
                        "Empirical coverage",
                        DoubleStream.of(0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95)
                                .mapToObj(level -> new Reliability.Bin(level, evaluation.coverage(level), 0.05))
                                .toList()));
    }

    private void addErrorTable(String column, String explanation, Partition partition) {
        if (partition.disclosedGroups().isEmpty()) {
            return;
        }
        page.addSection("Error by " + column, explanation)
                .addTable(
                        List.of(column, "Faces", "Mean absolute error", "Bias", "90% interval coverage", "Mean width"),
                        partition
                                .retainDisclosed(evaluation.by(prediction -> partition.getGroup(prediction.face())))
                                .entrySet()
                                .stream()
                                .map(group -> formatGroupRow(group.getKey(), group.getValue())));
    }

    private static List<String> formatGroupRow(Group group, NumberEvaluation subset) {
        return List.of(
                group.name(),
                String.valueOf(subset.predictions().size()),
                formatNumber(subset.mae()),
                formatNumber(subset.bias()),
                HtmlWriter.formatPercent(subset.coverage(INTERVAL_LEVEL)),
                formatNumber(subset.width(INTERVAL_LEVEL)));
    }

    private static String formatNumber(double value) {
        return String.format(Locale.ROOT, Math.abs(value) >= 100 ? "%.0f" : "%.3g", value);
    }
}
