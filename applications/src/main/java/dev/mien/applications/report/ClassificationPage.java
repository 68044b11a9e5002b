package dev.mien.applications.report;

import static dev.mien.applications.internal.report.HtmlWriter.formatPercent;

import dev.mien.applications.internal.report.HtmlWriter;
import dev.mien.applications.report.AnonymizedFaces.Partition;
import dev.mien.applications.report.ColumnGrouper.Group;
import dev.mien.classifiers.Prior;
import dev.mien.classifiers.evaluation.Evaluation;
import dev.mien.classifiers.evaluation.Reliability;
import dev.mien.classifiers.evaluation.RocCurve;
import dev.mien.core.Interval;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Renders the HTML page of an {@link EvaluationReport}. An instance writes one page. */
final class ClassificationPage {
    static final int MAX_LABELS_IN_MATRIX = 15;

    private static final int MAX_LABELS_IN_TITLE = 3;
    private static final int MAX_LISTED_ROWS = 20;

    private final Evaluation evaluation;
    private final AnonymizedFaces faces;
    private final double confidenceThreshold;

    /** The evaluation of each true label that may be shown, including the pooled labels. */
    private final SortedMap<Group, Evaluation> evaluationByLabel;

    private final Set<String> namedLabels = new TreeSet<>();
    private final Map<String, RocCurve> rocCurveByLabel = new TreeMap<>();
    private final HtmlWriter page;

    ClassificationPage(Evaluation evaluation, AnonymizedFaces faces, double confidenceThreshold) {
        this.evaluation = evaluation;
        this.faces = faces;
        this.confidenceThreshold = confidenceThreshold;
        Partition labels = faces.poolSmallGroups(
                faces.listLabels().stream().map(label -> new Group(0, label)).toList(), Integer.MAX_VALUE);
        this.evaluationByLabel =
                labels.retainDisclosed(evaluation.by(prediction -> labels.getGroup(prediction.face())));
        for (Group label : evaluationByLabel.headMap(AnonymizedFaces.OTHERS).keySet()) {
            namedLabels.add(label.name());
            evaluation.computeRocCurve(label.name()).ifPresent(curve -> rocCurveByLabel.put(label.name(), curve));
        }
        int labelCount = evaluation.countLabels();
        this.page = new HtmlWriter("Evaluation: "
                + faces.findAttributeName()
                        .orElse(
                                labelCount == namedLabels.size() && labelCount <= MAX_LABELS_IN_TITLE
                                        ? String.join(" or ", namedLabels)
                                        : labelCount + " labels"));
    }

    void write(Path file) throws IOException {
        addSummary();
        addLabelTable();
        addConfusion();
        addRocCurves();
        addCalibration();
        addThresholdTable();
        faces.partitionByColumn().forEach(this::addColumnTable);
        addWorstErrors();
        page.write(file);
    }

    private void addSummary() {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of(
                "Balanced accuracy (mean recall of the labels)",
                formatPercent(evaluation.computeBalancedAccuracy()),
                formatPercent(1.0 / evaluation.byLabel().size())));
        rows.add(List.of(
                "Accuracy", formatPercent(evaluation.top1()), formatPercent(evaluation.computeMajorityBaseline())));
        evaluation.findPositiveLabel().filter(rocCurveByLabel::containsKey).ifPresent(label -> {
            rows.add(List.of("Precision of " + label, formatPrecision(label), ""));
            rows.add(List.of("Recall of " + label, formatRate(evaluation.computeRecall(label)), formatPercent(0)));
            rows.add(List.of("ROC AUC", formatRocArea(label), formatScore(0.5)));
        });
        if (evaluation.countLabels() > 2) {
            rows.add(List.of("Mean reciprocal rank", formatScore(evaluation.computeMeanReciprocalRank()), ""));
        }
        page.addSection(
                        "Summary",
                        String.format(
                                Locale.ROOT,
                                "The test set has %,d faces of %,d people. The majority baseline always predicts the"
                                        + " most frequent label. The 95%% interval of the accuracy is %s.",
                                evaluation.predictions().size(),
                                faces.countPeople(),
                                formatInterval(evaluation)))
                .addTable(List.of("Metric", "Model", "Majority baseline"), rows.stream());
        page.addElement("p", AnonymizedFaces.SUPPRESSION_NOTE);
    }

    private void addLabelTable() {
        if (namedLabels.isEmpty()) {
            return;
        }
        page.addSection(
                        "Labels",
                        "Precision is the fraction of a label's predictions that are correct. Recall is the fraction"
                                + " of its faces that are predicted correctly.")
                .addTable(
                        List.of("Label", "Faces", "Precision", "Recall", "95% interval of recall", "ROC AUC"),
                        evaluationByLabel.entrySet().stream()
                                .map(label -> List.of(
                                        label.getKey().name(),
                                        String.valueOf(
                                                label.getValue().predictions().size()),
                                        formatPrecision(label.getKey().name()),
                                        formatPercent(label.getValue().top1()),
                                        formatInterval(label.getValue()),
                                        formatRocArea(label.getKey().name()))));
    }

    private void addConfusion() {
        if (namedLabels.isEmpty()) {
            return;
        }
        SortedMap<Group, Map<String, Long>> confusion = new TreeMap<>();
        evaluationByLabel.forEach((label, group) -> confusion.put(
                label,
                group.predictions().stream()
                        .collect(Collectors.groupingBy(
                                prediction ->
                                        formatLabel(prediction.ranking().best().label()),
                                TreeMap::new,
                                Collectors.counting()))));
        if (namedLabels.size() <= MAX_LABELS_IN_MATRIX) {
            addConfusionMatrix(confusion);
        } else {
            addFrequentConfusions(confusion);
        }
    }

    private void addConfusionMatrix(SortedMap<Group, Map<String, Long>> confusion) {
        List<String> columns = Stream.concat(
                        namedLabels.stream(), confusion.values().stream().flatMap(counts -> counts.keySet().stream()))
                .distinct()
                .toList();
        page.addSection("Confusion", "Rows are true labels, and columns are predicted labels.")
                .addTable(
                        Stream.concat(Stream.of(""), columns.stream()).toList(),
                        confusion.entrySet().stream()
                                .map(row -> Stream.concat(
                                                Stream.of(row.getKey().name()),
                                                columns.stream()
                                                        .map(column -> row.getValue()
                                                                .getOrDefault(column, 0L)
                                                                .toString()))
                                        .toList()));
    }

    private void addFrequentConfusions(SortedMap<Group, Map<String, Long>> confusion) {
        record ConfusionCell(String label, String predictedLabel, long faceCount) {}
        page.addSection("Confusion", "The most frequent misclassifications.")
                .addTable(
                        List.of("Label", "Prediction", "Faces"),
                        confusion.entrySet().stream()
                                .flatMap(row -> row.getValue().entrySet().stream()
                                        .map(cell ->
                                                new ConfusionCell(row.getKey().name(), cell.getKey(), cell.getValue())))
                                .filter(cell -> !cell.label.equals(cell.predictedLabel))
                                .sorted(Comparator.comparingLong(cell -> -cell.faceCount))
                                .limit(MAX_LISTED_ROWS)
                                .map(cell -> List.of(cell.label, cell.predictedLabel, String.valueOf(cell.faceCount))));
    }

    private void addRocCurves() {
        SortedMap<String, RocCurve> curves = new TreeMap<>(rocCurveByLabel);
        evaluation.findPositiveLabel().ifPresent(label -> curves.keySet().retainAll(Set.of(label)));
        if (!curves.isEmpty() && curves.size() <= RatePlots.MAX_CURVE_COUNT) {
            page.addSection(
                            "ROC",
                            "A curve separates one label from all others, at every threshold of its probability."
                                    + " The diagonal is chance.")
                    .addMarkup(RatePlots.renderRocCurves(curves));
        }
    }

    private void addCalibration() {
        Reliability reliability = evaluation.reliability();
        page.addSection(
                        "Calibration",
                        "Points on the diagonal indicate calibrated probabilities. The expected calibration error is "
                                + formatPercent(reliability.error())
                                + (evaluation.prior() == Prior.EQUAL
                                        ? ", with equal class weights, as the model assumes."
                                        : "."))
                .addMarkup(RatePlots.renderReliabilityDiagram("Confidence", "Accuracy", reliability.bins()));
    }

    private void addThresholdTable() {
        page.addSection(
                        "Confidence threshold",
                        "The model abstains if its top label has a probability below "
                                + formatPercent(confidenceThreshold)
                                + ". Accuracy and baseline are those of the covered faces.")
                .addTable(
                        List.of("Threshold", "Coverage", "Accuracy", "Majority baseline"),
                        DoubleStream.of(0.5, 0.7, 0.8, 0.9, 0.95, 0.99, confidenceThreshold)
                                .distinct()
                                .sorted()
                                .mapToObj(this::formatThresholdRow));
    }

    private List<String> formatThresholdRow(double threshold) {
        double faceCount = evaluation.predictions().size();
        return evaluation
                .filterByConfidence(threshold)
                .map(accepted -> List.of(
                        formatPercent(threshold),
                        formatPercent(accepted.predictions().size() / faceCount),
                        formatPercent(accepted.top1()),
                        formatPercent(accepted.computeMajorityBaseline())))
                .orElse(List.of(formatPercent(threshold), formatPercent(0), "", ""));
    }

    private void addColumnTable(String column, Partition partition) {
        page.addSection(
                        "Accuracy by " + column,
                        "Differences between groups can result from their label distributions alone.")
                .addTable(
                        List.of(column, "Faces", "Balanced accuracy", "Accuracy", "95% interval"),
                        partition
                                .retainDisclosed(evaluation.by(prediction -> partition.getGroup(prediction.face())))
                                .entrySet()
                                .stream()
                                .map(group -> formatGroupRow(group.getKey(), group.getValue())));
    }

    private List<String> formatGroupRow(Group group, Evaluation subset) {
        return List.of(
                group.name(),
                String.valueOf(subset.predictions().size()),
                formatPercent(subset.computeBalancedAccuracy()),
                formatPercent(subset.top1()),
                formatInterval(subset));
    }

    private void addWorstErrors() {
        if (evaluation.top1() == 1) {
            return;
        }
        page.addSection(
                        "Worst errors",
                        "The most confident misclassifications. Mislabeled photos often appear here. "
                                + faces.describeRowNumbers())
                .addTable(
                        List.of("Row", "Label", "Prediction", "Probability"),
                        evaluation.listMisclassified().stream()
                                .limit(MAX_LISTED_ROWS)
                                .map(error -> List.of(
                                        faces.formatRowNumber(error.face()),
                                        formatLabel(error.label()),
                                        formatLabel(error.ranking().best().label()),
                                        formatPercent(error.ranking().best().probability()))));
    }

    private String formatLabel(String label) {
        return namedLabels.contains(label) ? label : AnonymizedFaces.OTHERS.name();
    }

    private String formatPrecision(String label) {
        return namedLabels.contains(label) ? formatRate(evaluation.computePrecision(label)) : "";
    }

    private String formatRocArea(String label) {
        RocCurve curve = rocCurveByLabel.get(label);
        return curve == null ? "" : formatScore(curve.computeArea());
    }

    private String formatInterval(Evaluation subset) {
        Interval interval = subset.top1Interval(prediction -> faces.getPersonId(prediction.face()));
        return formatPercent(interval.low()) + " to " + formatPercent(interval.high());
    }

    private static String formatRate(OptionalDouble rate) {
        return rate.isPresent() ? formatPercent(rate.getAsDouble()) : "undefined";
    }

    private static String formatScore(double score) {
        return String.format(Locale.ROOT, "%.3f", score);
    }
}
