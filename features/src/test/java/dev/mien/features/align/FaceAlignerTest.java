package dev.mien.features.align;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.bytedeco.opencv.global.opencv_core.BORDER_REPLICATE;
import static org.bytedeco.opencv.global.opencv_core.CV_32FC2;
import static org.bytedeco.opencv.global.opencv_imgproc.INTER_LINEAR;
import static org.bytedeco.opencv.global.opencv_imgproc.getAffineTransform;
import static org.bytedeco.opencv.global.opencv_imgproc.warpAffine;

import dev.mien.core.image.Box;
import dev.mien.core.image.Eyes;
import dev.mien.core.image.Face;
import dev.mien.core.image.Image;
import dev.mien.core.image.Landmarks;
import dev.mien.core.image.Point;
import dev.mien.core.image.Similarity;
import dev.mien.features.TestImages;
import dev.mien.features.photo.Photo;
import dev.mien.features.photo.Rendering;
import dev.mien.testing.Portrait;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.Scalar;
import org.bytedeco.opencv.opencv_core.Size;
import org.junit.jupiter.api.Test;

class FaceAlignerTest {
    private static final Photo PHOTO = Photo.of(TestImages.loadPortrait());

    @Test
    void defaultAlignerMatchesOpenCvWarpAffine() {
        Mat from = createRightTriangle(124, 101, 167, 104);
        Mat to = createRightTriangle(0.31f * 120 - 0.5f, 0.42f * 150 - 0.5f, 0.69f * 120 - 0.5f, 0.42f * 150 - 0.5f);
        Mat expected = new Mat();
        Mat gray = TestImages.toMat(TestImages.toGray(TestImages.loadPortrait()));
        warpAffine(
                gray,
                expected,
                getAffineTransform(from, to),
                new Size(120, 150),
                INTER_LINEAR,
                BORDER_REPLICATE,
                new Scalar());

        Image aligned = FaceAligner.builder().build().align(PHOTO, Portrait.EYES);

        assertThat(TestImages.computeMeanAbsoluteDifference(aligned, TestImages.toImage(expected)))
                .isLessThan(0.3);
    }

    /** Returns the points (x, y) and (u, v), and a third that completes an isosceles right triangle. */
    private static Mat createRightTriangle(float x, float y, float u, float v) {
        Mat points = new Mat(3, 1, CV_32FC2);
        new FloatPointer(points.data()).put(x, y, u, v, x - (v - y), y + (u - x));
        return points;
    }

    @Test
    void alignmentIsInvariantToScaleAndRotation() {
        Similarity toOriginal = Similarity.around(new Point(900, 900), new Point(145, 120), 1 / 7.3, 2);
        Photo large = Photo.of(PHOTO.render(toOriginal, 1800, 1800, Rendering.COLOUR));
        Eyes eyes = new Eyes(
                toOriginal.inverse().apply(Portrait.EYES.left()),
                toOriginal.inverse().apply(Portrait.EYES.right()));
        FaceAligner aligner = FaceAligner.builder().colour(true).build();

        assertThat(TestImages.computeMeanAbsoluteDifference(
                        aligner.align(large, eyes), aligner.align(PHOTO, Portrait.EYES)))
                .isLessThan(2.5);
    }

    @Test
    void arcFaceFitsAllFiveLandmarksWhenPresent() {
        List<Point> template = TemplateAligner.ARC_FACE.template();
        List<Point> points = new ArrayList<>(template);
        points.set(2, new Point(template.get(2).x() + 50, template.get(2).y()));
        Photo ramp = Photo.of(TestImages.createGray(256, 256, (x, y) -> x));
        Face face = Face.of(new Box(0, 0, 100, 100), Landmarks.of(points), 1);
        int centerIndex = 72 * 112 + 56;

        assertThat(FaceAligner.arcFace().align(ramp, face).luminance()[centerIndex])
                .isCloseTo(66, within(1f));
        assertThat(FaceAligner.arcFace().align(ramp, face.eyes()).luminance()[centerIndex])
                .isCloseTo(56, within(1f));
    }

    @Test
    void everySettingChangesIdAndIsSerialized() throws IOException {
        List<FaceAligner> aligners = List.of(
                FaceAligner.builder().build(),
                FaceAligner.builder().size(120, 151).build(),
                FaceAligner.builder().eyeSpan(0.4).build(),
                FaceAligner.builder().eyeLevel(0.4).build(),
                FaceAligner.builder().colour(true).build(),
                FaceAligner.arcFace());

        assertThat(aligners).extracting(FaceAligner::id).doesNotHaveDuplicates();
        for (FaceAligner aligner : aligners) {
            assertThat(TestImages.saveAndLoad(aligner, FaceAligner.class, FaceAligner.codecs()))
                    .isEqualTo(aligner);
        }
    }

    @Test
    void setterRejectsInvalidSize() {
        assertThatThrownBy(() -> FaceAligner.builder().size(0, 10)).hasMessage("width is 0, but must be 8 to 2048");
    }
}
