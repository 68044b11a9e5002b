package dev.mien.features.neural;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.bytedeco.opencv.global.opencv_imgproc.COLOR_RGB2BGR;
import static org.bytedeco.opencv.global.opencv_imgproc.cvtColor;

import dev.mien.core.image.Face;
import dev.mien.core.image.Image;
import dev.mien.core.image.Point;
import dev.mien.core.image.Similarity;
import dev.mien.core.math.Kernels;
import dev.mien.core.store.Codecs;
import dev.mien.features.FacePipeline;
import dev.mien.features.TestImages;
import dev.mien.features.align.FaceAligner;
import dev.mien.features.photo.Photo;
import dev.mien.features.photo.Rendering;
import dev.mien.testing.Portrait;
import dev.mien.testing.TestData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.Size;
import org.bytedeco.opencv.opencv_objdetect.FaceDetectorYN;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OnnxInferenceTest {
    private static final Photo PORTRAIT = Photo.of(TestImages.loadPortrait());

    private static OnnxNetwork readMobileFaceNet() throws IOException {
        return OnnxNetwork.read(TestData.resolveNetwork("mobilefacenet.onnx"));
    }

    private static OnnxNetwork readYuNet() throws IOException {
        return OnnxNetwork.read(TestData.resolveNetwork("face_detection_yunet_2023mar.onnx"));
    }

    private static FacePipeline createPipeline() throws IOException {
        return FacePipeline.builder()
                .detector(YuNet.of(readYuNet()))
                .aligner(FaceAligner.arcFace())
                .extractor(OnnxEmbedding.arcFace(readMobileFaceNet()))
                .build();
    }

    private static float[] computeEmbedding(FacePipeline pipeline, Photo photo) {
        return pipeline.features(photo, pipeline.detect(photo).get(0)).toArray();
    }

    private static float[] toPlanes(InputFormat inputFormat, Image image) {
        float[] planes = new float[3 * image.width() * image.height()];
        try (FloatPointer blob = new FloatPointer(planes.length)) {
            inputFormat.writePlanes(image, blob);
            blob.position(0).get(planes);
        }
        return planes;
    }

    @Test
    void faceOnTileBoundaryMatchesUntiledDetection() throws IOException {
        try (YuNet detector = YuNet.of(readYuNet(), 0.002, 0.7)) {
            Photo untiled = Photo.of(PORTRAIT.render(new Similarity(1, 0, -367, -397), 1024, 1024, Rendering.COLOUR));
            Photo tiled = Photo.of(PORTRAIT.render(new Similarity(1, 0, -495, -525), 1280, 1280, Rendering.COLOUR));
            Point expected = detector.detect(untiled).get(0).eyes().left();

            assertThat(detector.detect(tiled))
                    .singleElement()
                    .satisfies(face -> assertThat(
                                    face.eyes().left().distanceTo(new Point(expected.x() + 128, expected.y() + 128)))
                            .isLessThan(0.05 * Portrait.EYES.distance()));
        }
    }

    @Test
    void inputIsNormalizedAndPlanar() {
        Image image = Image.rgb(1, 2, new byte[] {10, 20, 30, 40, 50, 60});

        assertThat(toPlanes(InputFormat.of(10, 0.1, false), image)).containsExactly(0, 3, 1, 4, 2, 5);
        assertThat(toPlanes(InputFormat.of(0, 1, true), image)).containsExactly(30, 60, 20, 50, 10, 40);
    }

    @Test
    void genuinePairsAreMoreSimilarThanImpostorPairs() throws IOException {
        try (FacePipeline pipeline = createPipeline()) {
            for (int person = 1; person <= 5; person++) {
                float[] anchor =
                        computeEmbedding(pipeline, Photo.read(TestData.resolvePath("orl/s" + person + "/1.png")));
                float[] genuine =
                        computeEmbedding(pipeline, Photo.read(TestData.resolvePath("orl/s" + person + "/2.png")));
                float[] impostor =
                        computeEmbedding(pipeline, Photo.read(TestData.resolvePath("orl/s" + (person + 1) + "/2.png")));

                assertThat(Kernels.get().dot(anchor, 0, anchor, 0, 128)).isCloseTo(1, within(1e-5f));
                assertThat(Kernels.get().dot(anchor, 0, genuine, 0, 128))
                        .isGreaterThan(Kernels.get().dot(anchor, 0, impostor, 0, 128) + 0.2f);
            }
        }
    }

    @Test
    void mirroredEmbeddingIsFlipInvariant() throws IOException {
        Image face = FaceAligner.arcFace().align(PORTRAIT, Portrait.EYES);
        try (OnnxEmbedding mirrored = OnnxEmbedding.builder(readMobileFaceNet())
                        .normalization(127.5, 1.0 / 128)
                        .mirrored(true)
                        .build();
                OnnxEmbedding unmirrored = OnnxEmbedding.arcFace(readMobileFaceNet())) {
            assertThat(mirrored.extract(face).toArray())
                    .isEqualTo(mirrored.extract(face.mirrored()).toArray());
            assertThat(unmirrored.extract(face).toArray())
                    .isNotEqualTo(unmirrored.extract(face.mirrored()).toArray());
            assertThat(mirrored.space(112, 112)).isNotEqualTo(unmirrored.space(112, 112));
        }
    }

    @Test
    void savedPipelineLoadsWithEmptyCache(@TempDir Path directory) throws IOException {
        Codecs codecs = NetworkCache.codecs(() -> NetworkCache.at(directory));
        try (FacePipeline pipeline = createPipeline()) {
            FacePipeline loaded = TestImages.saveAndLoad(pipeline, FacePipeline.class, codecs);

            assertThat(directory).isEmptyDirectory();
            assertThat(loaded.space()).isEqualTo(pipeline.space());
            assertThat(computeEmbedding(loaded, PORTRAIT)).isEqualTo(computeEmbedding(pipeline, PORTRAIT));
        }
    }

    @Test
    void closedPipelineRemainsUsable() throws IOException {
        FacePipeline pipeline = createPipeline();
        float[] before = computeEmbedding(pipeline, PORTRAIT);

        pipeline.close();

        assertThat(computeEmbedding(pipeline, PORTRAIT)).isEqualTo(before);
    }

    @Test
    void invalidFileOrInputSizeIsRejectedWithFileName(@TempDir Path directory) throws IOException {
        OnnxNetwork page =
                OnnxNetwork.read(Files.writeString(directory.resolve("page.onnx"), "<html>Not found</html>"));

        assertThatThrownBy(() -> OnnxNetwork.read(directory.resolve("a.onnx")))
                .hasMessageEndingWith("a.onnx does not exist");
        assertThatThrownBy(() -> OnnxEmbedding.sface(page)).hasMessageContaining("page.onnx is not an ONNX network");
        OnnxNetwork embedding = readMobileFaceNet();
        assertThatThrownBy(() -> YuNet.of(embedding)).hasMessageContaining("mobilefacenet.onnx does not run");
        assertThatThrownBy(() -> FacePipeline.builder()
                        .extractor(OnnxEmbedding.arcFace(embedding))
                        .build())
                .hasMessageContaining("112x112, not 120x150");
    }

    @Test
    void yuNetMatchesOpenCvFaceDetectorYn() throws IOException {
        Image image = PORTRAIT.render(Similarity.IDENTITY, 288, 256, Rendering.COLOUR);
        Mat bgr = TestImages.toMat(image);
        cvtColor(bgr, bgr, COLOR_RGB2BGR);
        Mat rows = new Mat();
        createOpenCvYuNet(288, 256).detect(bgr, rows);
        float[] expected = new float[15];
        new FloatPointer(rows.data()).get(expected);

        Face face = YuNet.of(readYuNet(), 0.002, 0.7).detect(Photo.of(image)).get(0);

        assertThat(face.confidence()).isCloseTo(expected[14], within(1e-4));
        assertThat(face.box().width()).isCloseTo(expected[2], within(0.01));
        assertThat(Point.toCoordinates(face.landmarks().orElseThrow().points()))
                .containsExactly(Arrays.copyOfRange(expected, 4, 14), within(0.01f));
    }

    private static FaceDetectorYN createOpenCvYuNet(int width, int height) throws IOException {
        try {
            return FaceDetectorYN.create(readYuNet().toString(), "", new Size(width, height));
        } catch (LinkageError e) {
            return Assumptions.abort("OpenCV's FaceDetectorYN requires GTK 2");
        }
    }

    @Test
    void pinnedYuNetHashMatchesTestedFile() throws IOException {
        assertThat(readYuNet().sha256()).isEqualTo(RemoteNetwork.YUNET.sha256());
        assertThat(readYuNet().bytes()).hasSize(RemoteNetwork.YUNET.byteCount());
    }

    @Test
    void toStringReportsSettings() throws IOException {
        try (FacePipeline pipeline = createPipeline()) {
            assertThat(pipeline.detector()).hasToString("YuNet[smallestFace=0.0125, minConfidence=0.7]");
            assertThat(pipeline.extractor().toString()).endsWith("mobilefacenet.onnx, input=112x112, mirrored=false]");
        }
    }
}
