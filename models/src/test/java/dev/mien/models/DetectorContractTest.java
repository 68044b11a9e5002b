package dev.mien.models;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mien.core.batch.Batch;
import dev.mien.core.image.Box;
import dev.mien.core.image.Eyes;
import dev.mien.core.image.Face;
import dev.mien.core.image.Image;
import dev.mien.core.image.Point;
import dev.mien.core.image.Similarity;
import dev.mien.core.store.Codecs;
import dev.mien.core.store.ModelFile;
import dev.mien.features.FacePipeline;
import dev.mien.features.detect.FaceDetector;
import dev.mien.features.neural.OnnxNetwork;
import dev.mien.features.neural.YuNet;
import dev.mien.features.photo.Photo;
import dev.mien.features.photo.Rendering;
import dev.mien.features.texture.Pixels;
import dev.mien.testing.Portrait;
import dev.mien.testing.TestData;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Tests the {@link FaceDetector} contract for every detector, on similarity transforms of one portrait. */
class DetectorContractTest {
    private static final Point NOSE = new Point(145, 115);

    enum DetectorKind {
        BUNDLED(0.1),
        HAAR(0.3),
        REFINED_HAAR(0.1),
        YUNET(0.5),
        REFINED_YUNET(0.1);

        /** The maximum eye localization error, as a fraction of the interocular distance. */
        final double tolerance;

        DetectorKind(double tolerance) {
            this.tolerance = tolerance;
        }

        FaceDetector createDetector() throws IOException {
            return switch (this) {
                case BUNDLED -> BundledDetector.detector();
                case HAAR -> FaceDetector.haar();
                case REFINED_HAAR -> HAAR.createDetector().refinedBy(BundledDetector.locator(), 0.5);
                case YUNET -> YuNet.of(OnnxNetwork.read(TestData.resolveNetwork("face_detection_yunet_2023mar.onnx")));
                case REFINED_YUNET -> YUNET.createDetector().refinedBy(BundledDetector.locator());
            };
        }
    }

    private static Photo readPortrait() throws IOException {
        return Photo.read(Portrait.readJpeg(), "portrait");
    }

    /** Renders the portrait with {@code transform}, and asserts one detection at the transformed location. */
    private static void assertDetects(DetectorKind kind, Similarity transform, int width, int height)
            throws IOException {
        Photo photo = Photo.of(readPortrait().render(transform.inverse(), width, height, Rendering.COLOUR));

        List<Face> faces = kind.createDetector().detect(photo);

        assertThat(faces).hasSize(1);
        assertLocated(kind, faces.get(0), transform);
        Box box = faces.get(0).box();
        assertThat(Math.min(box.x(), box.y())).isNotNegative();
        assertThat(box.x() + box.width()).isLessThanOrEqualTo(width);
        assertThat(box.y() + box.height()).isLessThanOrEqualTo(height);
    }

    private static void assertLocated(DetectorKind kind, Face face, Similarity transform) {
        Eyes eyes = new Eyes(transform.apply(Portrait.EYES.left()), transform.apply(Portrait.EYES.right()));
        assertThat(face.eyes().left().distanceTo(eyes.left())).isLessThan(kind.tolerance * eyes.distance());
        assertThat(face.eyes().right().distanceTo(eyes.right())).isLessThan(kind.tolerance * eyes.distance());
        assertThat(face.box().contains(eyes.left()) && face.box().contains(eyes.right()))
                .isTrue();
    }

    @ParameterizedTest
    @EnumSource
    void detectsFaceWithThirtyDegreesOfRoll(DetectorKind kind) throws IOException {
        for (int degrees : new int[] {-34, -4, 26}) {
            assertDetects(kind, Similarity.around(NOSE, NOSE, 1, Math.toRadians(degrees)), 300, 260);
        }
    }

    @ParameterizedTest
    @EnumSource
    void detectsCloseUp(DetectorKind kind) throws IOException {
        assertDetects(kind, Similarity.around(NOSE, new Point(400, 370), 8, 0), 800, 800);
    }

    @ParameterizedTest
    @EnumSource
    void detectsFaceAtImageBorderAndClampsBox(DetectorKind kind) throws IOException {
        assertDetects(kind, new Similarity(1, 0, -106, -70), 190, 190);
    }

    @ParameterizedTest
    @EnumSource
    void detectsEachSmallFaceOnceInLeftToRightOrder(DetectorKind kind) throws IOException {
        assertDetectsGroup(kind, 40, 1200, 900);
    }

    @ParameterizedTest
    @CsvSource({"BUNDLED, 40", "REFINED_HAAR, 50"})
    void detectsSmallFacesInTwelveMegapixelPhoto(DetectorKind kind, int faceWidth) throws IOException {
        assertDetectsGroup(kind, faceWidth, 4000, 3000);
    }

    @ParameterizedTest
    @EnumSource
    void minimumFaceSizeIsConfigurable(DetectorKind kind) throws IOException {
        Photo photo = Photo.of(readPortrait().render(new Similarity(4, 0, -400, -400), 400, 300, Rendering.COLOUR));
        FaceDetector coarse = kind.createDetector().withSmallestFace(0.5);

        assertThat(coarse.detect(photo)).isEmpty();
        assertThat(coarse.withSmallestFace(0.01).detect(photo)).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource
    @EnabledOnOs(OS.LINUX)
    void loadsNoGuiLibraries(DetectorKind kind) throws IOException {
        assertThat(kind.createDetector().detect(readPortrait())).hasSize(1);

        assertThat(Files.readAllLines(Path.of("/proc/self/maps"), StandardCharsets.ISO_8859_1))
                .anyMatch(mapped -> mapped.contains("libopencv_imgcodecs"))
                .noneMatch(mapped -> mapped.contains("highgui") || mapped.contains("libgtk"));
    }

    /** Tiles eight downscaled copies of the portrait on a black photo. The unscaled face is 100 pixels wide. */
    private static void assertDetectsGroup(DetectorKind kind, int faceWidth, int width, int height) throws IOException {
        Similarity downscale = new Similarity(faceWidth / 100.0, 0, 0, 0);
        byte[] tile = readPortrait()
                .render(downscale.inverse(), 120, 104, Rendering.COLOUR)
                .pixels();
        byte[] group = new byte[3 * width * height];
        List<Similarity> transforms = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            int x = 147 * i * width / 1200;
            int y = 311 * i % 790 * height / 900;
            transforms.add(downscale.andThen(new Similarity(1, 0, x, y)));
            for (int row = 0; row < 104; row++) {
                System.arraycopy(tile, 3 * 120 * row, group, 3 * (width * (y + row) + x), 3 * 120);
            }
        }

        List<Face> faces = kind.createDetector().detect(Photo.of(Image.rgb(width, height, group)));

        assertThat(faces).hasSameSizeAs(transforms);
        for (int i = 0; i < faces.size(); i++) {
            assertLocated(kind, faces.get(i), transforms.get(i));
        }
    }

    @ParameterizedTest
    @EnumSource
    void detectsNothingInNoiseOrDegenerateSizes(DetectorKind kind) throws IOException {
        FaceDetector detector = kind.createDetector();
        for (int[] size : new int[][] {{1, 1}, {3000, 1}, {2, 500}, {25, 25}, {200, 200}}) {
            byte[] noise = new byte[size[0] * size[1]];
            new Random(1).nextBytes(noise);

            assertThat(detector.detect(Photo.of(Image.gray(size[0], size[1], noise))))
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource
    void concurrentResultsEqualSerialResults(DetectorKind kind) throws IOException {
        FaceDetector detector = kind.createDetector();
        Photo portrait = readPortrait();
        List<Integer> sizes =
                IntStream.range(0, 24).mapToObj(i -> 100 + 37 * i % 90).toList();
        Batch.Step<Integer, List<Face>> step = size -> detector.detect(
                Photo.of(portrait.render(new Similarity(260.0 / size, 0, 0, 0), size, size, Rendering.COLOUR)));
        ExecutorService executor = Executors.newFixedThreadPool(8);
        try {
            assertThat(Batch.on(executor, 8).map("Detecting", sizes, step))
                    .isEqualTo(Batch.serial().map("Detecting", sizes, step))
                    .allSatisfy(faces -> assertThat(faces).hasSize(1));
        } finally {
            executor.shutdown();
        }
    }

    @Test
    void refinementDropsFalsePositiveAndKeepsTruePositive() throws IOException {
        Face truePositive =
                new Face(new Box(95, 70, 100, 100), new Eyes(new Point(130, 108), new Point(170, 100)), 0.6);
        Face falsePositive = new Face(new Box(0, 160, 100, 100), new Eyes(new Point(30, 200), new Point(70, 200)), 0.6);
        FaceDetector unrefined = photo -> List.of(falsePositive, truePositive);

        assertThat(unrefined.refinedBy(BundledDetector.locator(), 0.5).detect(readPortrait()))
                .extracting(Face::box)
                .containsExactly(truePositive.box());
        assertThat(unrefined.refinedBy(BundledDetector.locator()).detect(readPortrait()))
                .hasSize(2);
    }

    @Test
    void croppedFaceUsesLocatorOrFallsBackToDefaultEyes() throws IOException {
        Similarity transform = Similarity.around(NOSE, new Point(66, 52), 1.2, 0.3);
        Photo crop = Photo.of(readPortrait().render(transform.inverse(), 128, 128, Rendering.GREY));
        Photo blank = Photo.of(Image.gray(128, 128, new byte[128 * 128]));
        FacePipeline withoutLocator =
                FacePipeline.builder().extractor(Pixels.raw()).build();
        FacePipeline withLocator =
                withoutLocator.toBuilder().detector(BundledDetector.detector()).build();

        assertLocated(DetectorKind.BUNDLED, withLocator.cropped(crop), transform);
        assertThat(withoutLocator.cropped(crop).eyes().left().distanceTo(new Point(37, 36)))
                .isLessThan(0.1);
        assertThat(withLocator.cropped(blank)).isEqualTo(withoutLocator.cropped(crop));
    }

    @Test
    void detectorsWithLocatorRoundTripThroughModelFile(@TempDir Path directory) throws IOException {
        for (FaceDetector saved :
                List.of(DetectorKind.BUNDLED.createDetector(), DetectorKind.REFINED_HAAR.createDetector())) {
            ModelFile.save(saved, Codecs.installed(), directory.resolve("detector"));

            FaceDetector loaded = ModelFile.load(FaceDetector.class, Codecs.installed(), directory.resolve("detector"));

            assertThat(loaded.detect(readPortrait())).hasSize(1).isEqualTo(saved.detect(readPortrait()));
        }
    }
}
