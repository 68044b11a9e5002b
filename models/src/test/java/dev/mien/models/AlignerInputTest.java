package dev.mien.models;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mien.applications.FaceAnalyzer;
import dev.mien.applications.FaceClassifier;
import dev.mien.applications.FaceReport;
import dev.mien.applications.powerset.BoxPipelines;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Sample;
import dev.mien.classifiers.sparse.SparseRepClassifier;
import dev.mien.core.FeatureVector;
import dev.mien.core.image.Box;
import dev.mien.core.image.Eyes;
import dev.mien.core.image.Face;
import dev.mien.core.image.Image;
import dev.mien.core.image.Point;
import dev.mien.core.image.Similarity;
import dev.mien.core.store.Codecs;
import dev.mien.core.store.ModelFile;
import dev.mien.features.FacePipeline;
import dev.mien.features.align.FaceAligner;
import dev.mien.features.detect.FaceDetector;
import dev.mien.features.photo.Photo;
import dev.mien.features.photo.Rendering;
import dev.mien.features.texture.Pixels;
import dev.mien.testing.Portrait;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests that an aligner receives the same face in training, in its own model and in an analyzer. */
class AlignerInputTest {
    private static final FacePipeline ARC_FACE = FacePipeline.builder()
            .detector(BundledDetector.detector())
            .aligner(FaceAligner.arcFace())
            .extractor(Pixels.raw())
            .build();

    private final Photo photo;
    private final Face detected;

    AlignerInputTest() throws IOException {
        photo = Photo.read(Portrait.readJpeg(), "portrait");
        detected = BundledDetector.detector().detect(photo).get(0);
    }

    @Test
    void knownEyesGiveTheFeaturesOfTheDetectedFace() {
        for (FacePipeline pipeline : List.of(ARC_FACE, BoxPipelines.paper())) {
            Image expected =
                    pipeline.aligner().align(photo, pipeline.detect(photo).get(0));

            assertThat(pipeline.features(photo, Portrait.EYES)).isEqualTo(pipeline.features(expected));
        }
    }

    @Test
    void locatorSuppliesTheLandmarksOfAnUndetectedFace() {
        FaceDetector empty = unused -> List.of();
        FacePipeline pipeline = ARC_FACE.toBuilder()
                .detector(empty.refinedBy(BundledDetector.locator()))
                .build();
        Face refined = BundledDetector.locator().refine(photo, new Face(detected.box(), Portrait.EYES, 1));

        assertThat(pipeline.features(photo, Portrait.EYES))
                .isEqualTo(pipeline.features(FaceAligner.arcFace().align(photo, refined)));
    }

    @Test
    void eyesInsideTheBoxOfAnotherFaceDoNotSelectIt() {
        Face large = Face.of(new Box(0, 0, 600, 600), detected.landmarks().orElseThrow(), 1);
        FacePipeline pipeline =
                ARC_FACE.toBuilder().detector(unused -> List.of(large)).build();
        Eyes eyes = new Eyes(new Point(500, 500), new Point(520, 500));

        assertThat(pipeline.locateFace(photo, eyes).map(Face::eyes)).contains(eyes);
    }

    @Test
    void boxModelsKeepTheirOwnDetectorsInASavedAndLoadedAnalyzer(@TempDir Path directory) throws IOException {
        FaceClassifier haar = trainClassifier(BoxPipelines.paper());
        FaceClassifier bundled = haar.withPipeline(
                haar.pipeline().toBuilder().detector(BundledDetector.detector()).build());
        FaceAnalyzer analyzer = FaceAnalyzer.builder()
                .attribute("bundled", bundled)
                .attribute("haar", haar)
                .build();
        Path file = directory.resolve("analyzer.mien");
        ModelFile.save(analyzer, Codecs.installed(), file);
        Photo crop = Photo.of(photo.render(new Similarity(1, 0, 92, 71), 108, 108, Rendering.GREY));

        for (FaceAnalyzer copy : List.of(analyzer, ModelFile.load(FaceAnalyzer.class, Codecs.installed(), file))) {
            FaceReport report = copy.analyze(photo).get(0);

            assertThat(report.ranking("haar"))
                    .isEqualTo(haar.classify(photo).get(0).labels())
                    .isNotEqualTo(report.ranking("bundled"));
            assertThat(report.ranking("bundled")).isEqualTo(bundled.rank(photo, detected));
            assertThat(copy.analyzeCropped(crop).ranking("haar"))
                    .isEqualTo(haar.rank(crop, haar.pipeline().cropped(crop)));
        }
    }

    @Test
    void missedFacesGetAnEstimatedBoxAndDetectionRunsOncePerPhoto() {
        AtomicInteger detectionCount = new AtomicInteger();
        FacePipeline pipeline = BoxPipelines.paper().toBuilder()
                .detector(unused -> {
                    detectionCount.incrementAndGet();
                    return List.of();
                })
                .build();
        FaceClassifier model = trainClassifier(pipeline);
        FeatureVector expected = pipeline.features(pipeline.aligner().align(photo, detected.eyes()));

        List<FaceReport> reports = FaceAnalyzer.builder()
                .detector(unused -> List.of(detected, detected))
                .attribute("a", model)
                .build()
                .analyze(photo);

        assertThat(reports.get(1).ranking("a")).isEqualTo(model.classifier().rank(expected));
        assertThat(detectionCount).hasValue(1);
    }

    @Test
    void modelThatWasTrainedWithoutLandmarksGetsNone() {
        FaceClassifier model = trainClassifier(
                ARC_FACE.toBuilder().detector(FaceDetector.haar()).build());
        FeatureVector expected = ARC_FACE.features(FaceAligner.arcFace().align(photo, detected.eyes()));

        FaceAnalyzer analyzer = FaceAnalyzer.builder()
                .detector(BundledDetector.detector())
                .attribute("a", model)
                .build();

        assertThat(analyzer.analyze(photo).get(0).ranking("a"))
                .isEqualTo(model.classifier().rank(expected));
    }

    @Test
    void loadedAnalyzerKeepsTheLocatorThatItsDetectorLacks(@TempDir Path directory) throws IOException {
        FaceClassifier model = trainClassifier(ARC_FACE);
        Path file = directory.resolve("analyzer.mien");
        ModelFile.save(
                FaceAnalyzer.builder()
                        .detector(FaceDetector.haar())
                        .attribute("a", model)
                        .build(),
                Codecs.installed(),
                file);

        FaceReport report = ModelFile.load(FaceAnalyzer.class, Codecs.installed(), file)
                .analyze(photo)
                .get(0);

        assertThat(report.ranking("a"))
                .isEqualTo(model.rank(photo, BundledDetector.locator().refine(photo, report.face())));
    }

    /** Trains on the face and its mirror image, which gives probabilities that vary with the alignment. */
    private FaceClassifier trainClassifier(FacePipeline pipeline) {
        Image aligned = pipeline.aligner().align(photo, Portrait.EYES);
        LabelledFeatures samples = LabelledFeatures.of(List.of(
                new Sample(pipeline.features(aligned), "original", "a"),
                new Sample(pipeline.features(aligned.mirrored()), "mirrored", "b")));
        return FaceClassifier.of(pipeline, SparseRepClassifier.src().train(samples));
    }
}
