package dev.mien.features.align;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mien.core.image.Box;
import dev.mien.core.image.Eyes;
import dev.mien.core.image.Face;
import dev.mien.core.image.Image;
import dev.mien.core.image.Landmarks;
import dev.mien.core.image.Point;
import dev.mien.core.image.Similarity;
import dev.mien.core.store.ModelFile;
import dev.mien.features.internal.haar.DetectionWindow;
import dev.mien.features.photo.Photo;
import dev.mien.features.photo.Rendering;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BoxAlignerTest {
    private static final Eyes ROTATED_EYES = new Eyes(new Point(30, 30), new Point(45, 45));

    @Test
    void samplesBoxUniformlyAndIgnoresRollOf45Degrees() {
        float[] intensities = FaceAligner.box(10)
                .align(createRamp(), new Face(new Box(20, 16, 40, 40), ROTATED_EYES, 1))
                .luminance();

        for (int y = 0; y < 10; y++) {
            for (int x = 0; x < 10; x++) {
                assertThat(intensities[10 * y + x]).isCloseTo(2 * (22 + 4 * x) + (18 + 4 * y), within(1.1f));
            }
        }
    }

    @Test
    void nonSquareBoxIsCroppedAsSquareOfEqualArea() {
        FaceAligner aligner = FaceAligner.box(12);
        Point center = new Point(40, 40);

        assertThat(aligner.align(createRamp(), new Face(Box.around(center, 20, 45), ROTATED_EYES, 1))
                        .pixels())
                .isEqualTo(aligner.align(createRamp(), new Face(Box.around(center, 30, 30), ROTATED_EYES, 1))
                        .pixels());
    }

    @Test
    void alignmentByEyesUsesMeanHaarBox() {
        DetectionWindow window = new DetectionWindow(new Point(41, 38), 36, 0, 1);
        FaceAligner aligner = FaceAligner.box(12);

        assertThat(aligner.align(createRamp(), window.estimateEyes()).luminance())
                .containsExactly(
                        aligner.align(createRamp(), new Face(window.box(), ROTATED_EYES, 1))
                                .luminance(),
                        within(1f));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void rotatedFaceGivesUprightCrop(int quarterTurns) {
        Point center = Point.centerOf(80, 80);
        Similarity rotation = Similarity.around(center, center, 1, quarterTurns * Math.PI / 2);
        Photo rotated = Photo.of(createRamp().render(rotation.inverse(), 80, 80, Rendering.GREY));
        List<Point> points = Point.listOf(32, 33, 47, 37, 39, 41, 32, 47, 44, 50);
        Landmarks upright = Landmarks.of(points);
        Landmarks landmarks = Landmarks.of(rotation.apply(points));
        Box box = Box.around(center, 40, 40);
        FaceAligner aligner = FaceAligner.box(10);
        float[] expected = aligner.align(createRamp(), Face.of(box, upright, 1)).luminance();

        assertThat(aligner.align(rotated, Face.of(box, landmarks, 1)).luminance())
                .containsExactly(expected, within(1f));
        assertThat(aligner.align(rotated, new Face(box, landmarks.eyes(), 1)).luminance())
                .containsExactly(expected, within(1f));
        assertThat(aligner.align(rotated, landmarks.eyes()).luminance())
                .containsExactly(aligner.align(createRamp(), upright.eyes()).luminance(), within(1f));
    }

    @Test
    void uprightProfileWithSwappedEyesIsNotRotated() {
        Landmarks profile = Landmarks.of(Point.listOf(48, 32, 47, 33, 55, 40, 46, 48, 47, 48));
        Box box = new Box(20, 16, 40, 40);
        FaceAligner aligner = FaceAligner.box(10);
        Image expected = aligner.align(createRamp(), new Face(box, ROTATED_EYES, 1));

        assertThat(aligner.align(createRamp(), Face.of(box, profile, 1))).isEqualTo(expected);
        assertThat(aligner.align(createRamp(), new Face(box, profile.eyes(), 1)))
                .isEqualTo(expected);
    }

    @Test
    void serializationPreservesSideLength() throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        ModelFile.save(FaceAligner.box(25), FaceAligner.codecs(), file);

        FaceAligner loaded = ModelFile.load(
                FaceAligner.class, FaceAligner.codecs(), new ByteArrayInputStream(file.toByteArray()), "box");

        assertThat(loaded.id())
                .isEqualTo(FaceAligner.box(25).id())
                .isNotEqualTo(FaceAligner.box(26).id());
        assertThatThrownBy(() -> FaceAligner.box(7)).hasMessageContaining("8 to 2048");
    }

    /** Returns a photo with the intensity 2x + y at (x, y), which is invariant under symmetric smoothing. */
    private static Photo createRamp() {
        byte[] pixels = new byte[80 * 80];
        for (int y = 0; y < 80; y++) {
            for (int x = 0; x < 80; x++) {
                pixels[80 * y + x] = (byte) (2 * x + y);
            }
        }
        return Photo.of(Image.of(80, 80, 1, pixels));
    }
}
