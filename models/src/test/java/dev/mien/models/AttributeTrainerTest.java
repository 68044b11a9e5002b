package dev.mien.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mien.applications.FaceAnalyzer;
import dev.mien.applications.FaceClassifier;
import dev.mien.applications.FaceRegressor;
import dev.mien.applications.FaceReport;
import dev.mien.applications.age.AgeBand;
import dev.mien.applications.attribute.AttributeTrainer;
import dev.mien.applications.attribute.TrainedAttribute;
import dev.mien.applications.attribute.TrainedNumber;
import dev.mien.applications.dataset.Extraction;
import dev.mien.applications.dataset.FaceDataset;
import dev.mien.applications.dataset.LabelledPhoto;
import dev.mien.classifiers.Sample;
import dev.mien.classifiers.evaluation.Evaluation;
import dev.mien.classifiers.evaluation.NumberEvaluation;
import dev.mien.core.batch.Batch;
import dev.mien.features.FacePipeline;
import dev.mien.features.photo.Photo;
import dev.mien.testing.Portrait;
import dev.mien.testing.TestData;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AttributeTrainerTest {
    private static final FacePipeline PIPELINE = Pretrained.pipeline();
    private static final AttributeTrainer TRAINER =
            AttributeTrainer.builder().pipeline(PIPELINE).build();

    @TempDir
    Path directory;

    private static FaceDataset readFirstPhotos(int count, String name, String column) throws IOException {
        return FaceDataset.of(FaceDataset.csv(TestData.resolvePath(name + "/labels.csv"), column)
                .photos()
                .subList(0, count));
    }

    @Test
    void twoAttributesShareOneExtractionAndOneAnalyzer() throws IOException {
        Extraction faces = readFirstPhotos(400, "mtfl", "file").extract(PIPELINE);
        TrainedAttribute smiling = TRAINER.train(faces.labelledBy("smiling"));
        TRAINER.train(faces.labelledBy("glasses")).model().save(directory.resolve("glasses.mien"));
        FaceClassifier glasses = FaceClassifier.load(directory.resolve("glasses.mien"));
        Photo portrait = Photo.read(Portrait.readJpeg(), "portrait");

        FaceReport report = FaceAnalyzer.builder()
                .attribute("smiling", smiling.model())
                .attribute("glasses", glasses)
                .build()
                .analyze(portrait)
                .get(0);

        Evaluation heldOut = smiling.evaluation().figures();
        assertThat(heldOut.top1()).isGreaterThan(0.75);
        assertThat(heldOut.filterByConfidence(0.8).orElseThrow().top1()).isGreaterThan(heldOut.top1() + 0.03);
        assertThat(report.ranking("smiling").best().label()).isEqualTo("yes");
        assertThat(glasses.classify(portrait).get(0).answer()).contains("no");
        assertThat(glasses.unsureBelow(1).classify(portrait).get(0).answer()).isEmpty();
        assertThatThrownBy(report::age).hasMessageContainingAll("\"age\"", "glasses");
    }

    @Test
    void regressionProvidesIntervalsAndReports() throws IOException {
        TrainedNumber age =
                TRAINER.trainNumber(readFirstPhotos(400, "utkface", "age").cropped());
        age.model().save(directory.resolve("age.mien"));
        age.evaluation().writeHtml(directory.resolve("age.html"));
        age.evaluation().writeCsv(directory.resolve("age.csv"));
        Photo portrait = Photo.read(Portrait.readJpeg(), "portrait");

        assertThat(age.evaluation().figures().mae())
                .as("mean absolute error; the constant median baseline has 15")
                .isLessThan(11);
        assertThat(age.evaluation().figures().coverage(0.9)).isBetween(0.85, 0.96);
        assertThat(FaceRegressor.load(directory.resolve("age.mien")).estimate(portrait))
                .isEqualTo(age.model().estimate(portrait));
        assertThat(directory.resolve("age.html")).content().contains("Error by gender", "66 and over", "<svg");
        assertThat(Files.readAllLines(directory.resolve("age.csv")))
                .hasSize(401)
                .element(1)
                .asString()
                .startsWith("images/00000.jpg,54,");
    }

    @Test
    void resizedDuplicateSharesPersonIdWithOriginal() throws IOException {
        List<LabelledPhoto> photos = new ArrayList<>();
        for (LabelledPhoto original : readFirstPhotos(40, "mtfl", "smiling").photos()) {
            BufferedImage image = ImageIO.read(original.file().toFile());
            BufferedImage smaller =
                    new BufferedImage(image.getWidth() * 3 / 4, image.getHeight() * 3 / 4, BufferedImage.TYPE_INT_RGB);
            smaller.getGraphics()
                    .drawImage(
                            image.getScaledInstance(
                                    smaller.getWidth(), smaller.getHeight(), java.awt.Image.SCALE_SMOOTH),
                            0,
                            0,
                            null);
            Path copy = directory.resolve(original.file().getFileName());
            ImageIO.write(smaller, "jpg", copy.toFile());
            photos.add(original.withoutEyes().withPerson(original.file().toString()));
            photos.add(LabelledPhoto.of(copy, original.label()).withPerson(copy.toString()));
        }

        Extraction faces = FaceDataset.of(photos).extract(PIPELINE);

        List<Sample> samples = faces.features().samples();
        Map<String, Set<Path>> fileNamesByPerson = IntStream.range(0, samples.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        i -> samples.get(i).person(),
                        Collectors.mapping(i -> faces.photos().get(i).file().getFileName(), Collectors.toSet())));
        assertThat(fileNamesByPerson).hasSizeBetween(38, 42);
        assertThat(fileNamesByPerson.values()).allMatch(names -> names.size() == 1);
    }

    @Test
    void transferPipelineLearnsRareAttributeFromHundredPhotos() throws IOException {
        FacePipeline pipeline = Pretrained.transferPipeline();
        FaceDataset mtfl = FaceDataset.csv(TestData.resolvePath("mtfl/labels.csv"), "glasses");
        List<LabelledPhoto> heldOut = Stream.of("yes", "no")
                .flatMap(label -> mtfl.photos().stream()
                        .skip(100)
                        .filter(photo -> photo.label().equals(label))
                        .limit(25))
                .toList();

        FaceClassifier glasses = AttributeTrainer.builder()
                .pipeline(pipeline)
                .build()
                .train(readFirstPhotos(100, "mtfl", "glasses"))
                .model();

        assertThat(Evaluation.of(
                                glasses.classifier(),
                                FaceDataset.of(heldOut).extract(pipeline).features(),
                                Batch.onAllCores())
                        .top1())
                .as("balanced accuracy; the majority-class baseline has 0.5")
                .isGreaterThan(0.8);
    }

    /** Uses the whole band: in a sample of 30, one gross error adds a year or more to the mean. */
    @Test
    void bundledAgeModelMeetsErrorBoundForBabies() throws IOException {
        Extraction babies = FaceDataset.csv(TestData.resolvePath("utkface/labels.csv"), "age")
                .filter(photo -> photo.fold().orElseThrow() == 0
                        && AgeBand.of(Double.parseDouble(photo.label())) == AgeBand.BABY)
                .cropped()
                .extract(Pretrained.networkPipeline());

        assertThat(NumberEvaluation.of(Pretrained.age().regressor(), babies.features(), Batch.onAllCores())
                        .mae())
                .isLessThan(1.5);
    }

    @Test
    void bundledAgeAndGenderModelsMeetAccuracyBounds() throws IOException {
        Extraction faces = FaceDataset.csv(TestData.resolvePath("utkface/labels.csv"), "age")
                .filter(photo -> photo.fold().orElseThrow() == 0
                        && photo.file().toString().matches(".*/0[01].*"))
                .cropped()
                .extract(Pretrained.networkPipeline());

        Map<AgeBand, NumberEvaluation> bands = NumberEvaluation.of(
                        Pretrained.age().regressor(), faces.features(), Batch.onAllCores())
                .by(prediction -> AgeBand.of(prediction.number()));

        assertThat(bands.get(AgeBand.YOUNG_ADULT).mae()).isLessThan(6);
        assertThat(bands.get(AgeBand.SENIOR).mae()).isLessThan(12);
        assertThat(Evaluation.of(
                                Pretrained.gender().classifier(),
                                faces.labelledBy("gender").features(),
                                Batch.onAllCores())
                        .top1())
                .isGreaterThan(0.87);
    }
}
