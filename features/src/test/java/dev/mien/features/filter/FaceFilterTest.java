package dev.mien.features.filter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.bytedeco.opencv.global.opencv_core.BORDER_REPLICATE;
import static org.bytedeco.opencv.global.opencv_core.CV_64F;
import static org.bytedeco.opencv.global.opencv_core.abs;
import static org.bytedeco.opencv.global.opencv_core.divide;
import static org.bytedeco.opencv.global.opencv_core.mean;
import static org.bytedeco.opencv.global.opencv_core.min;
import static org.bytedeco.opencv.global.opencv_core.pow;
import static org.bytedeco.opencv.global.opencv_core.subtract;
import static org.bytedeco.opencv.global.opencv_imgproc.GaussianBlur;
import static org.bytedeco.opencv.global.opencv_imgproc.equalizeHist;

import dev.mien.core.image.Image;
import dev.mien.features.TestImages;
import dev.mien.features.align.FaceAligner;
import dev.mien.features.photo.Photo;
import dev.mien.testing.Portrait;
import java.util.List;
import java.util.stream.IntStream;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.Size;
import org.junit.jupiter.api.Test;

class FaceFilterTest {
    private static final Image FACE =
            FaceAligner.builder().build().align(Photo.of(TestImages.loadPortrait()), Portrait.EYES);

    @Test
    void histogramEqualizationMatchesOpenCv() {
        Mat expected = new Mat();
        equalizeHist(TestImages.toMat(FACE), expected);

        assertThat(FaceFilter.equalisation().apply(FACE)).isEqualTo(TestImages.toImage(expected));
    }

    @Test
    void tanTriggsMatchesOpenCvReferenceImplementation() {
        Mat gammaCorrected = new Mat();
        TestImages.toMat(FACE).convertTo(gammaCorrected, CV_64F);
        pow(gammaCorrected, 0.2, gammaCorrected);
        Mat bandPass = subtract(applyGaussianBlur(gammaCorrected, 1), applyGaussianBlur(gammaCorrected, 2))
                .asMat();
        for (double threshold : new double[] {1e9, 10}) {
            Mat powers = min(abs(bandPass).asMat(), threshold).asMat();
            pow(powers, 0.1, powers);
            bandPass = divide(bandPass, Math.pow(mean(powers).get(0), 10)).asMat();
        }
        float[] expected = new float[120 * 150];
        for (int i = 0; i < expected.length; i++) {
            expected[i] = (float) (127.5 + 127.5 * Math.tanh(new DoublePointer(bandPass.data()).get(i) / 10));
        }

        assertThat(FaceFilter.tanTriggs().apply(FACE).luminance()).containsExactly(expected, within(0.51f));
    }

    private static Mat applyGaussianBlur(Mat image, int sigma) {
        Mat blurred = new Mat();
        GaussianBlur(image, blurred, new Size(6 * sigma + 1, 6 * sigma + 1), sigma, sigma, BORDER_REPLICATE, 0);
        return blurred;
    }

    @Test
    void constantImageIsUnchanged() {
        Image constant = TestImages.createGray(20, 20, (x, y) -> 128);

        for (FaceFilter filter : List.of(FaceFilter.equalisation(), FaceFilter.tanTriggs(), FaceFilter.ellipse())) {
            assertThat(filter.apply(constant)).isEqualTo(constant);
        }
    }

    @Test
    void maskPreservesEllipseAndFillsExteriorWithItsMean() {
        Image halves = TestImages.createGray(200, 100, (x, y) -> x < 100 ? 20 : 220);

        float[] masked = FaceFilter.ellipse(1, 0.5).apply(halves).luminance();

        long interiorCount =
                IntStream.range(0, masked.length).filter(i -> masked[i] != 120).count();
        assertThat((double) interiorCount).isCloseTo(Math.PI * 100 * 25, withinPercentage(0.5));
        assertThat(new float[] {masked[50 * 200 + 1], masked[20 * 200 + 100]}).containsExactly(20, 120);
    }
}
