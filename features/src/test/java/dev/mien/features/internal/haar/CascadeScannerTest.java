package dev.mien.features.internal.haar;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mien.core.image.Image;
import dev.mien.core.image.Point;
import dev.mien.core.image.Similarity;
import dev.mien.features.TestImages;
import dev.mien.features.photo.Photo;
import dev.mien.features.photo.Rendering;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.Rect;
import org.bytedeco.opencv.opencv_core.RectVector;
import org.bytedeco.opencv.opencv_core.Size;
import org.bytedeco.opencv.opencv_objdetect.CascadeClassifier;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CascadeScannerTest {
    private static final String CASCADE = "haarcascade_frontalface_alt2.xml";

    @Test
    void acceptsSameWindowsAsOpenCv(@TempDir Path directory) throws IOException {
        CascadeClassifier oracle = loadOpenCvClassifier(directory);
        Photo photo = Photo.of(TestImages.loadPortrait());
        int acceptedCount = 0;
        for (double scale : new double[] {4.2, 4.7, 5.2}) {
            Similarity toPhoto = Similarity.around(Point.centerOf(40, 40), new Point(145, 115), scale, 0);
            Image image = photo.render(toPhoto, 40, 40, Rendering.GREY);
            Mat mat = TestImages.toMat(image);
            List<Point> expected = new ArrayList<>();
            for (int i = 0; i < 21 * 21; i++) {
                RectVector hits = new RectVector();
                oracle.detectMultiScale(
                        mat.apply(new Rect(i % 21, i / 21, 20, 20)).clone(), hits, 1.1, 0, 0, new Size(), new Size());
                if (!hits.empty()) {
                    expected.add(new Point(i % 21 + 9.5, i / 21 + 9.5));
                }
            }

            assertThat(new CascadeScanner().scan(image, HaarCascade.load(CASCADE), 1))
                    .isEqualTo(expected);
            acceptedCount += expected.size();
        }
        assertThat(acceptedCount).isGreaterThan(5);
    }

    private static CascadeClassifier loadOpenCvClassifier(Path directory) throws IOException {
        try (InputStream in = HaarCascade.class.getResourceAsStream(CASCADE)) {
            Files.copy(in, directory.resolve(CASCADE));
            return new CascadeClassifier(directory.resolve(CASCADE).toString());
        } catch (LinkageError e) {
            return Assumptions.abort("OpenCV's CascadeClassifier requires GTK 2");
        }
    }
}
