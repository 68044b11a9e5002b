package dev.mien.applications.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mien.applications.dataset.Extraction;
import dev.mien.applications.dataset.FaceDataset;
import dev.mien.applications.dataset.LabelledPhoto;
import dev.mien.classifiers.Prior;
import dev.mien.classifiers.evaluation.Evaluation;
import dev.mien.classifiers.evaluation.NumberEvaluation;
import dev.mien.classifiers.evaluation.NumberPrediction;
import dev.mien.classifiers.evaluation.Prediction;
import dev.mien.core.Estimate;
import dev.mien.core.Ranking;
import dev.mien.core.batch.Batch;
import dev.mien.features.FacePipeline;
import dev.mien.features.align.FaceAligner;
import dev.mien.features.texture.Pixels;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * The dataset has ten photos of each of two people, followed by one photo of each of 80 people. The last ten photos
 * have glasses.
 */
class ReportPagesTest {
    private static final int FACE_COUNT = 100;
    private static final int IMAGE_SIZE = 32;

    @TempDir
    static Path directory;

    @SuppressWarnings("NullAway.Init") // Set by extractFaces.
    private static Extraction faces;

    @BeforeAll
    static void extractFaces() throws IOException {
        Random random = new Random(1);
        StringBuilder csv = new StringBuilder("file,person,glasses,site,note,latitude,height\n");
        for (int i = 0; i < FACE_COUNT; i++) {
            String person = i < 20 ? "Secret_" + i / 10 : "Secret_" + i;
            String fileName = person + "_" + i + ".png";
            BufferedImage image = new BufferedImage(IMAGE_SIZE, IMAGE_SIZE, BufferedImage.TYPE_INT_RGB);
            image.setRGB(
                    0,
                    0,
                    IMAGE_SIZE,
                    IMAGE_SIZE,
                    random.ints(IMAGE_SIZE * IMAGE_SIZE).toArray(),
                    0,
                    IMAGE_SIZE);
            ImageIO.write(image, "png", directory.resolve(fileName).toFile());
            String site = i < 10 ? "secret home" : i < 14 || i > 96 ? "secret clinic" : i % 2 == 0 ? "north" : "south";
            csv.append(String.join(
                            ",",
                            fileName,
                            person,
                            i < 90 ? "no" : "yes",
                            site,
                            i == 50 ? "secret illness" : "",
                            i + ".712776",
                            String.valueOf(100 + i)))
                    .append('\n');
        }
        faces = extractPixels(FaceDataset.csv(Files.writeString(directory.resolve("labels.csv"), csv), "glasses"));
    }

    private static Extraction extractPixels(FaceDataset dataset) {
        FacePipeline pipeline = FacePipeline.builder()
                .aligner(FaceAligner.box(8))
                .extractor(Pixels.raw())
                .build();
        return dataset.cropped().extract(pipeline, Batch.serial());
    }

    /**
     * With 4 true positives, 6 false negatives and 1 false positive, the 900 pairs of a positive and a negative are 356
     * wins and 538 ties, so that the AUC is 625 / 900.
     */
    @Test
    void binaryReportShowsBaselineAndMetricsOfRareLabel() throws IOException {
        EvaluationReport report = createGlassesReport();

        assertThat(renderText(report))
                .containsSubsequence(
                        "Evaluation: glasses",
                        "100 faces of 82 people",
                        "Balanced accuracy (mean recall of the labels)|69.4%|50.0%",
                        "Accuracy|93.0%|90.0%",
                        "Precision of yes|80.0%",
                        "Recall of yes|40.0%",
                        "ROC AUC|0.694",
                        "|no|89|1|yes|6|4|",
                        "False positive rate")
                .doesNotContainIgnoringCase("average precision", "reciprocal rank");
        assertThat(report)
                .hasToString("glasses, 100 faces: top-1 93.0% (majority baseline 90.0%), balanced accuracy 69.4%;"
                        + " \"yes\": precision 80.0%, recall 40.0%, ROC AUC 0.694");
    }

    @Test
    void classificationPageHasRowNumbersAndNoSmallGroup() throws IOException {
        String text = renderText(createGlassesReport());

        assertThat(text)
                .contains("|north|42|", "|south|41|", "|(others)|17|", "|21 to under 41|20|", "|81 and over|")
                .contains("|2|no|yes|", "|101|yes|no|")
                .doesNotContainIgnoringCase("secret", ".png", "712776", "by note", "|under 21|");
    }

    @Test
    void rowNumbersReferToLabelFileOrElseToPredictionsFile() throws IOException {
        Extraction listed = faces.filter(photo -> !photo.file().toString().contains("Secret_0_"));
        Extraction unlisted = extractPixels(FaceDataset.of(listed.photos().stream()
                .map(photo -> LabelledPhoto.of(photo.file(), photo.label()))
                .toList()));
        List<String> labels = List.of("no", "yes");

        assertThat(renderText(createReport(listed, labels, i -> new double[] {1, 0})))
                .contains("line in the label file", "|Probability|92|yes|no|");
        assertThat(renderText(createReport(unlisted, labels, i -> new double[] {1, 0})))
                .contains("Evaluation: no or yes", "row in the predictions CSV file", "|Probability|82|yes|no|");
    }

    @Test
    void identitiesAreNotNamed() throws IOException {
        Extraction people =
                faces.labelledBy("person").filter(photo -> photo.label().matches("Secret_[01]"));

        String text = renderText(createReport(people, List.of("Secret_0", "Secret_1"), i -> new double[] {1, 0}));

        assertThat(text)
                .contains("20 faces of 2 people", "Accuracy|50.0%|50.0%")
                .doesNotContainIgnoringCase("secret");
    }

    @Test
    void multiclassPageShowsMeanReciprocalRankAndPoolsRareLabels() throws IOException {
        List<String> labels = List.of("north", "south", "secret home", "secret clinic");

        String text = renderText(createReport(faces.labelledBy("site"), labels, i -> new double[] {4, 3, 2, 1}));

        // (42 + 41 / 2 + 10 / 3 + 7 / 4) / 100
        assertThat(text)
                .contains(
                        "Evaluation: site", "Mean reciprocal rank|0.676", "|south|41|undefined|0.0%|", "|(others)|17|")
                .doesNotContainIgnoringCase("secret", "average precision");
    }

    /** The mean distance of the integers from 100 to 199 to their median is 25. */
    @Test
    void regressionPageHasBaselineRowNumbersAndNoSmallGroup() throws IOException {
        NumberEvaluation evaluation = new NumberEvaluation(IntStream.range(0, FACE_COUNT)
                .mapToObj(i ->
                        new NumberPrediction(i, 100 + i, Estimate.of(new double[] {90, 110}, new double[] {0, 1})))
                .toList());
        NumberReport report =
                NumberReport.of(evaluation, faces.labelledBy("height").numeric());

        assertThat(renderText(report))
                .contains("Evaluation: height", "median label gives 25.0", "|north|42|", "|101|199|")
                .doesNotContainIgnoringCase("secret", ".png", "712776", "by note", "|under 21|");
        assertThat(report.toString()).startsWith("height, 100 faces: mean absolute error 49.5 (median baseline 25.0)");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void predictionsFileHasPathsAndIsPrivate() throws IOException {
        Path file = directory.resolve("predictions.csv");

        createGlassesReport().writeCsv(file);

        assertThat(Files.readAllLines(file).get(1)).startsWith("Secret_0_0.png,no,yes,");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    private static EvaluationReport createGlassesReport() {
        return createReport(faces, List.of("no", "yes"), i -> new double[] {0, i == 0 || (i >= 90 && i < 94) ? 1 : -1});
    }

    private static EvaluationReport createReport(
            Extraction extraction, List<String> labels, IntFunction<double[]> logits) {
        List<Prediction> predictions = IntStream.range(0, extraction.photos().size())
                .mapToObj(i -> new Prediction(
                        i, extraction.photos().get(i).label(), Ranking.ofLogits(labels, logits.apply(i))))
                .toList();
        return EvaluationReport.of(new Evaluation(predictions, Prior.FREQUENCY), extraction);
    }

    /** Returns the text of the HTML page, with a vertical bar in place of each run of tags. */
    private static String renderText(Report report) throws IOException {
        Path file = directory.resolve("report.html");
        report.writeHtml(file);
        return Files.readString(file).replaceAll("(?:<[^>]*+>\\s*+)++", "|");
    }
}
