package dev.mien.applications.report;

import dev.mien.applications.FaceClassifier;
import dev.mien.applications.dataset.Extraction;
import dev.mien.applications.dataset.LabelledPhoto;
import dev.mien.applications.internal.report.CsvWriter;
import dev.mien.classifiers.evaluation.Evaluation;
import dev.mien.classifiers.evaluation.Prediction;
import dev.mien.core.Ranking;
import dev.mien.core.internal.Preconditions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A classification report: accuracy against the majority baseline, balanced accuracy, precision, recall, ROC curves,
 * the confusion matrix, calibration, accuracy by column, and the worst errors.
 */
public final class EvaluationReport implements Report {
    private final Evaluation evaluation;
    private final Extraction faces;
    private final double confidenceThreshold;

    private EvaluationReport(Evaluation evaluation, Extraction faces, double confidenceThreshold) {
        this.confidenceThreshold = Preconditions.checkInRange("unsureBelow", confidenceThreshold, 0, 1);
        this.evaluation = evaluation;
        this.faces = faces;
    }

    /**
     * Creates a report with the default confidence threshold.
     *
     * @param evaluation the predictions
     * @param faces the faces that were evaluated
     * @return the report
     * @throws IllegalArgumentException if the predictions do not match the labels of {@code faces}
     */
    public static EvaluationReport of(Evaluation evaluation, Extraction faces) {
        List<LabelledPhoto> photos = faces.photos();
        Preconditions.checkArgument(
                evaluation.predictions().stream()
                        .allMatch(prediction -> prediction.face() < photos.size()
                                && photos.get(prediction.face()).label().equals(prediction.label())),
                "evaluation does not match the labels of the %d photos in faces",
                photos.size());
        return new EvaluationReport(evaluation, faces, FaceClassifier.DEFAULT_CONFIDENCE_THRESHOLD);
    }

    /**
     * Returns a copy with another confidence threshold.
     *
     * @param probability the model's {@linkplain FaceClassifier#unsureBelow() threshold}, in [0, 1]
     * @return the copy
     * @throws IllegalArgumentException if {@code probability} is out of range
     */
    public EvaluationReport unsureBelow(double probability) {
        return new EvaluationReport(evaluation, faces, probability);
    }

    /** {@return the metrics and the prediction for each face} */
    public Evaluation figures() {
        return evaluation;
    }

    @Override
    public void writeHtml(Path file) throws IOException {
        List<Integer> faceIndices =
                evaluation.predictions().stream().map(Prediction::face).toList();
        new ClassificationPage(evaluation, new AnonymizedFaces(faces, faceIndices), confidenceThreshold).write(file);
    }

    /** {@inheritDoc} With at most 15 labels, there is also one probability column per label. */
    @Override
    public void writeCsv(Path file) throws IOException {
        Set<String> labels = evaluation.byLabel().keySet();
        Set<String> probabilityLabels = labels.size() <= ClassificationPage.MAX_LABELS_IN_MATRIX ? labels : Set.of();
        CsvWriter.writePrivate(
                file,
                Stream.concat(
                                Stream.of("file", "label", "best", "probability", "sure"),
                                probabilityLabels.stream().map(label -> "probability of " + label))
                        .toList(),
                evaluation.predictions().stream().map(prediction -> formatRow(prediction, probabilityLabels)));
    }

    private List<String> formatRow(Prediction prediction, Set<String> probabilityLabels) {
        Ranking ranking = prediction.ranking();
        return Stream.concat(
                        Stream.of(
                                PhotoNames.getListedName(faces.photos().get(prediction.face())),
                                prediction.label(),
                                ranking.best().label(),
                                CsvWriter.formatNumber(ranking.best().probability()),
                                ranking.bestIfAtLeast(confidenceThreshold).isPresent() ? "yes" : "no"),
                        probabilityLabels.stream()
                                .map(label -> CsvWriter.formatNumber(
                                        ranking.contains(label) ? ranking.probability(label) : 0)))
                .toList();
    }

    @Override
    public String toString() {
        return AnonymizedFaces.findAttributeName(faces.photos())
                        .map(name -> name + ", ")
                        .orElse("")
                + evaluation;
    }
}
