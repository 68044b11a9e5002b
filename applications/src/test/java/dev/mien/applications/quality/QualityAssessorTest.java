package dev.mien.applications.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.image.Box;
import dev.mien.core.image.Face;
import dev.mien.core.image.Image;
import dev.mien.core.image.Landmarks;
import dev.mien.core.image.Point;
import dev.mien.core.image.Similarity;
import dev.mien.features.FacePipeline;
import dev.mien.features.photo.Photo;
import dev.mien.features.photo.Rendering;
import dev.mien.features.texture.Hog;
import dev.mien.testing.Portrait;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Degrades the real portrait. The identity norm is given, so that no test depends on a network. */
class QualityAssessorTest {
    private static final Box BOX = new Box(95, 65, 100, 100);
    private static final Landmarks LANDMARKS =
            new Landmarks(Portrait.EYES, new Point(144, 128), new Point(123, 146), new Point(162, 149));
    private static final Face FACE = Face.of(BOX, LANDMARKS, 1);
    private static final FacePipeline PIPELINE =
            FacePipeline.builder().extractor(Hog.standard()).build();
    private static final QualityAssessor ASSESSOR =
            QualityAssessor.of(PIPELINE, new QualityCalibration(PIPELINE.space(), 0.25, 0.5));

    private final Photo portrait;

    QualityAssessorTest() throws IOException {
        portrait = Photo.read(Portrait.readJpeg(), "portrait");
    }

    @Test
    void portraitHasNoDefects() {
        FaceQuality quality = assessFace(portrait, FACE);
        assertThat(quality.defects()).isEmpty();
        assertThat(quality.score()).isEqualTo(quality.recognizability()).isCloseTo(0.9, within(1e-9));
        assertThat(quality.resolution()).isCloseTo(Math.hypot(43, 3), within(0.1));
        assertThat(quality.truncation()).isZero();
        assertThat(quality).hasToString("0.90");
    }

    @Test
    void blurLowersSharpness() {
        List<FaceQuality> qualities = Stream.of(0, 1, 2, 4)
                .map(radius -> assessFace(blurPortrait(radius, radius), FACE))
                .toList();
        assertDecreasing(qualities, FaceQuality::sharpness);
        assertScoreFalls(qualities, QualityDefect.BLURRED);
    }

    @Test
    void motionBlurAndExtremeBlurAreDetected() {
        assertThat(List.of(blurPortrait(4, 0), blurPortrait(0, 4), blurPortrait(10, 10), blurPortrait(25, 25)))
                .allSatisfy(
                        photo -> assertThat(assessFace(photo, FACE).defects()).contains(QualityDefect.BLURRED));
    }

    @Test
    void darknessLowersExposureProportionallyAndIsNotBlur() {
        List<FaceQuality> qualities = Stream.of(1f, 0.5f, 0.25f, 0.2f)
                .map(gain -> assessFace(scaleLuminance(gain), FACE))
                .toList();
        assertDecreasing(qualities, FaceQuality::exposure);
        assertScoreFalls(qualities, QualityDefect.UNDEREXPOSED);
        assertThat(qualities.get(1).exposure()).isCloseTo(qualities.get(0).exposure() / 2, within(0.005));
        assertThat(qualities.get(1).sharpness()).isCloseTo(qualities.get(0).sharpness(), within(0.01));
    }

    @Test
    void saturationIsOverexposure() {
        assertScoreFalls(
                Stream.of(1f, 1.4f, 1.7f)
                        .map(gain -> assessFace(scaleLuminance(gain), FACE))
                        .toList(),
                QualityDefect.OVEREXPOSED);
    }

    @Test
    void downscalingLowersResolutionProportionally() {
        List<FaceQuality> qualities = Stream.of(1, 2, 4)
                .map(step -> assessView(new Similarity(step, 0, 0, 0), 300 / step, 260 / step))
                .toList();
        assertThat(qualities.get(2).resolution()).isCloseTo(qualities.get(0).resolution() / 4, within(1e-9));
        assertThat(qualities.get(2).defects()).contains(QualityDefect.LOW_RESOLUTION);
        assertThat(qualities).extracting(FaceQuality::score).isSortedAccordingTo(Comparator.reverseOrder());
    }

    @Test
    void croppingRaisesTruncationToHalfAtTheMidline() {
        List<FaceQuality> qualities = Stream.of(300, 175, 160, 145)
                .map(width -> assessView(Similarity.IDENTITY, width, 260))
                .toList();
        assertDecreasing(qualities, quality -> -quality.truncation());
        assertThat(qualities.get(3).truncation()).isCloseTo(0.5, within(0.03));
        assertScoreFalls(qualities, QualityDefect.TRUNCATED);
    }

    @Test
    void sidewaysPhotoDiffersOnlyInRoll() {
        FaceQuality upright = assessFace(portrait, FACE);
        FaceQuality sideways = assessView(new Similarity(0, -1, 0, 259), 260, 300);
        assertThat(sideways.defects()).isEmpty();
        assertThat(sideways.sharpness()).isCloseTo(upright.sharpness(), within(0.005));
        assertThat(sideways.exposure()).isCloseTo(upright.exposure(), within(0.005));
        assertThat(sideways.pose().orElseThrow().roll())
                .isCloseTo(upright.pose().orElseThrow().roll() + 90, within(1e-6));
    }

    @Test
    void profileIsNotFrontalAndItsResolutionIsCorrected() {
        // A face with 44 pixels between the eyes, at a yaw of 60 degrees.
        Landmarks profile = Landmarks.of(Point.listOf(134, 100, 156, 100, 164, 127, 137, 146, 157, 146));
        FaceQuality quality = assessFace(portrait, Face.of(BOX, profile, 1));
        assertThat(quality.defects()).containsExactly(QualityDefect.NOT_FRONTAL);
        assertThat(quality.resolution()).isCloseTo(44, within(2.0));
    }

    @Test
    void faceWithoutLandmarksHasNoPose() {
        FaceQuality quality = assessFace(portrait, new Face(BOX, Portrait.EYES, 1));
        assertThat(quality.pose()).isEmpty();
        assertThat(quality.defects()).isEmpty();
    }

    @Test
    void lowIdentityNormIsLowRecognizability() {
        FaceQuality quality = ASSESSOR.assess(portrait, FACE, createFeatures(0));
        assertThat(quality.defects()).containsExactly(QualityDefect.LOW_RECOGNIZABILITY);
        assertThat(quality).hasToString("0.10 [low recognizability]");
    }

    @Test
    void faceOutsideABlackPhotoScoresZero() {
        FaceQuality quality = assessFace(Photo.of(Image.gray(1, 1, new byte[1])), FACE);
        assertThat(quality.score()).isZero();
        assertThat(quality.defects())
                .containsExactly(QualityDefect.BLURRED, QualityDefect.UNDEREXPOSED, QualityDefect.TRUNCATED);
    }

    @Test
    void rejectsTheCalibrationOfAnotherPipeline() {
        QualityCalibration calibration = new QualityCalibration(FeatureSpace.of("other", 1, 128), 0.4, 0.6);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> QualityAssessor.of(PIPELINE, calibration))
                .withMessageContainingAll("other", PIPELINE.space().id());
    }

    private static void assertDecreasing(List<FaceQuality> qualities, ToDoubleFunction<FaceQuality> measure) {
        assertThat(qualities.stream().map(measure::applyAsDouble))
                .doesNotHaveDuplicates()
                .isSortedAccordingTo(Comparator.reverseOrder());
    }

    /** Asserts that the score never rises, and that the last face has exactly one defect and a lower score. */
    private static void assertScoreFalls(List<FaceQuality> qualities, QualityDefect expectedDefect) {
        FaceQuality worst = qualities.get(qualities.size() - 1);
        assertThat(qualities).extracting(FaceQuality::score).isSortedAccordingTo(Comparator.reverseOrder());
        assertThat(worst.score()).isLessThan(qualities.get(0).score());
        assertThat(worst.defects()).containsExactly(expectedDefect);
    }

    private static FaceQuality assessFace(Photo photo, Face face) {
        return ASSESSOR.assess(photo, face, createFeatures(0.5f));
    }

    private static FeatureVector createFeatures(float identityNorm) {
        float[] values = new float[PIPELINE.space().length()];
        values[0] = identityNorm;
        return FeatureVector.of(PIPELINE.space(), values);
    }

    private FaceQuality assessView(Similarity toPortrait, int width, int height) {
        Landmarks landmarks = Landmarks.of(toPortrait.inverse().apply(LANDMARKS.points()));
        return assessFace(
                Photo.of(portrait.render(toPortrait, width, height, Rendering.GREY)), Face.of(BOX, landmarks, 1));
    }

    private Photo scaleLuminance(float gain) {
        float[] luminance = portrait.image().luminance();
        for (int i = 0; i < luminance.length; i++) {
            luminance[i] *= gain;
        }
        return Photo.of(Image.gray(portrait.width(), portrait.height(), luminance));
    }

    /** Applies a box filter twice in each direction, which approximates a Gaussian filter. */
    private Photo blurPortrait(int radiusX, int radiusY) {
        float[] luminance = portrait.image().luminance();
        for (int pass = 0; pass < 2; pass++) {
            luminance = applyBoxFilter(applyBoxFilter(luminance, radiusX, 1), radiusY, portrait.width());
        }
        return Photo.of(Image.gray(portrait.width(), portrait.height(), luminance));
    }

    private static float[] applyBoxFilter(float[] pixels, int radius, int stride) {
        float[] filtered = new float[pixels.length];
        for (int i = 0; i < pixels.length; i++) {
            for (int offset = -radius; offset <= radius; offset++) {
                filtered[i] += pixels[Math.floorMod(i + offset * stride, pixels.length)] / (2 * radius + 1);
            }
        }
        return filtered;
    }
}
