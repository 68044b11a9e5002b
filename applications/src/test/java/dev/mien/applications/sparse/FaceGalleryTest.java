package dev.mien.applications.sparse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.mien.applications.FaceClassifier;
import dev.mien.applications.attribute.AttributeTrainer;
import dev.mien.applications.attribute.TrainedAttribute;
import dev.mien.applications.dataset.FaceDataset;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Sample;
import dev.mien.classifiers.sparse.SparseRepClassifier;
import dev.mien.classifiers.sparse.SparseTrainer;
import dev.mien.core.image.Face;
import dev.mien.core.image.Image;
import dev.mien.core.image.Point;
import dev.mien.features.FacePipeline;
import dev.mien.features.detect.FaceDetector;
import dev.mien.features.photo.Photo;
import dev.mien.features.photo.Png;
import dev.mien.testing.Portrait;
import dev.mien.testing.TestData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class FaceGalleryTest {
    private static final FacePipeline PIPELINE = AlsrPreset.DEFAULT.pipeline(FaceDetector.haar());

    @TempDir
    Path directory;

    /** Creates a gallery of two labels, each with one random noise image. */
    private static FaceGallery createNoiseGallery(SparseTrainer<?> trainer) {
        return createNoiseGallery(PIPELINE, trainer);
    }

    private static FaceGallery createNoiseGallery(FacePipeline pipeline, SparseTrainer<?> trainer) {
        List<Sample> samples = Stream.of("Ann", "Bob")
                .map(label -> {
                    byte[] pixels = new byte[90 * 110];
                    new Random(label.hashCode()).nextBytes(pixels);
                    return new Sample(pipeline.features(Image.gray(90, 110, pixels)), label, label);
                })
                .toList();
        return FaceGallery.of(FaceClassifier.of(pipeline, trainer.train(LabelledFeatures.of(samples))));
    }

    private static Photo readPortrait() throws IOException {
        return Photo.read(Portrait.readJpeg(), "portrait.jpg");
    }

    @Test
    void enrolledLabelSurvivesSavingAndCanBeRemoved() throws IOException {
        Path file = directory.resolve("people.mien");
        createNoiseGallery(AlsrPreset.DEFAULT.trainer().build())
                .enrol("Eileen", List.of(readPortrait()))
                .model()
                .save(file);

        FaceClassifier loaded = FaceClassifier.load(file);

        assertThat(loaded.classify(readPortrait()).get(0).answer()).contains("Eileen");
        assertThat(FaceGallery.of(loaded).without("EILEEN").model().classifier().labels())
                .containsExactly("Ann", "Bob");
    }

    @Test
    void marksSupportingVotesOrangeAndOpposingVotesBlue() throws IOException {
        Face face = PIPELINE.detect(readPortrait()).get(0);

        VotePicture visualization = createNoiseGallery(
                        AlsrPreset.LFW143.trainer().build())
                .enrol("Eileen", readPortrait(), face)
                .votes(readPortrait(), face);

        assertThat(visualization.topLabel()).contains("Eileen");
        assertThat(visualization).hasToString("VotePicture[patchCount=500, topLabel=Eileen]");
        Point center = visualization.patches().get(0).box().centre();
        ToIntFunction<Image> colorAtCenter =
                image -> Png.toBufferedImage(image).getRGB(6 * (int) center.x(), 6 * (int) center.y());
        assertThat(colorAtCenter.applyAsInt(visualization.image())).isEqualTo(0xffd55e00);
        assertThat(colorAtCenter.applyAsInt(visualization.image("Ann"))).isEqualTo(0xff0072b2);
    }

    @Test
    void toStringSummarizesClassifier() {
        assertThat(createNoiseGallery(SparseRepClassifier.src()).toString())
                .startsWith("FaceGallery[Src[labelCount=2, faceCount=2, featureCount=9900]");
    }

    @Test
    void rejectsInvalidInputWithDescriptiveMessages() throws IOException {
        FaceGallery gallery = createNoiseGallery(SparseRepClassifier.src());
        Image blank = Image.gray(110, 90, new byte[9900]);
        Photo portrait = readPortrait();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> gallery.enrol("Cy", List.of(Photo.of(blank))))
                .withMessageContaining("shows 0 faces");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PIPELINE.features(blank))
                .withMessageContaining("110x90, but must be 90x110");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> gallery.votes(portrait, PIPELINE.cropped(portrait)))
                .withMessageContaining("require an Alsr classifier; got Src");
    }

    @Test
    void rejectsSwappedWidthAndHeightOfPipelineFeatures() throws IOException {
        Image face = PIPELINE.aligner().align(readPortrait(), Portrait.EYES);
        LabelledFeatures samples = LabelledFeatures.of(List.of(
                new Sample(PIPELINE.features(face), "Ann", "Ann"),
                new Sample(PIPELINE.features(face.mirrored()), "Bob", "Bob")));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> SparseRepClassifier.alsr(110, 90).build().train(samples))
                .withMessageContainingAll("110x90", "90x110", "Swap width and height");
        assertThat(SparseRepClassifier.alsr(90, 110).build().train(samples).labels())
                .containsExactly("Ann", "Bob");
    }

    @ParameterizedTest
    @EnumSource(AlsrPreset.class)
    void everyPresetIdentifiesEnrolledPortrait(AlsrPreset preset) throws IOException {
        FaceGallery gallery = createNoiseGallery(
                        preset.pipeline(FaceDetector.haar()), preset.trainer().build())
                .enrol("Eileen", List.of(readPortrait()));

        assertThat(gallery.model()
                        .classify(readPortrait())
                        .get(0)
                        .labels()
                        .best()
                        .label())
                .isEqualTo("Eileen");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void crossValidatesWithTwoPhotosPerPerson(boolean hasPersonIds) throws IOException {
        StringBuilder csv = new StringBuilder("file,label,person\n");
        for (int photo = 0; photo < 20; photo++) {
            String person = "s" + (photo / 2 + 1);
            Path file = FaceDataset.folders(TestData.resolvePath("orl")).photos().stream()
                    .filter(entry -> entry.label().equals(person))
                    .toList()
                    .get(photo % 2)
                    .file();
            csv.append(file.toAbsolutePath() + "," + person + "," + (hasPersonIds ? person : "") + "\n");
        }

        TrainedAttribute trained = AttributeTrainer.builder()
                .pipeline(PIPELINE)
                .gallery(SparseRepClassifier.src())
                .build()
                .train(FaceDataset.csv(Files.writeString(directory.resolve("labels.csv"), csv), "label")
                        .cropped());

        assertThat(trained.evaluation().figures().top1()).isGreaterThan(0.5);
    }
}
