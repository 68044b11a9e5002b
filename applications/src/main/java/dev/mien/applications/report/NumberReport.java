package dev.mien.applications.report;

import dev.mien.applications.dataset.Extraction;
import dev.mien.applications.dataset.LabelledPhoto;
import dev.mien.applications.internal.dataset.NumberParser;
import dev.mien.applications.internal.report.CsvWriter;
import dev.mien.classifiers.evaluation.NumberEvaluation;
import dev.mien.classifiers.evaluation.NumberPrediction;
import dev.mien.core.internal.Preconditions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * A regression report: mean absolute error against the median baseline, interval coverage, error by column, and the
 * worst errors.
 */
public final class NumberReport implements Report {
    private final NumberEvaluation evaluation;
    private final Extraction faces;

    private NumberReport(NumberEvaluation evaluation, Extraction faces) {
        this.evaluation = evaluation;
        this.faces = faces;
    }

    /**
     * Creates a report.
     *
     * @param evaluation the predictions
     * @param faces the faces that were evaluated
     * @return the report
     * @throws IllegalArgumentException if the predictions do not match the labels of {@code faces}
     */
    public static NumberReport of(NumberEvaluation evaluation, Extraction faces) {
        List<LabelledPhoto> photos = faces.photos();
        Preconditions.checkArgument(
                evaluation.predictions().stream()
                        .allMatch(prediction -> prediction.face() < photos.size()
                                && NumberParser.parse(photos.get(prediction.face())
                                                        .label())
                                                .orElse(Double.NaN)
                                        == prediction.number()),
                "evaluation does not match the labels of the %d photos in faces",
                photos.size());
        return new NumberReport(evaluation, faces);
    }

    /** {@return the metrics and the prediction for each face} */
    public NumberEvaluation figures() {
        return evaluation;
    }

    @Override
    public void writeHtml(Path file) throws IOException {
        List<Integer> faceIndices =
                evaluation.predictions().stream().map(NumberPrediction::face).toList();
        new RegressionPage(evaluation, new AnonymizedFaces(faces, faceIndices)).write(file);
    }

    @Override
    public void writeCsv(Path file) throws IOException {
        CsvWriter.writePrivate(
                file,
                List.of("file", "label", "value", "low_90", "high_90"),
                evaluation.predictions().stream()
                        .map(prediction -> RegressionPage.formatPredictionRow(
                                PhotoNames.getListedName(faces.photos().get(prediction.face())), prediction)));
    }

    @Override
    public String toString() {
        return AnonymizedFaces.findAttributeName(faces.photos())
                        .map(name -> name + ", ")
                        .orElse("")
                + evaluation;
    }
}
