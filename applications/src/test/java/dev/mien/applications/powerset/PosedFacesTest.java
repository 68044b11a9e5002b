package dev.mien.applications.powerset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mien.applications.dataset.FaceDataset;
import dev.mien.applications.dataset.Skipped;
import dev.mien.classifiers.powerset.AttributeClassifier;
import dev.mien.classifiers.powerset.AttributesPowerset;
import dev.mien.core.batch.Batch;
import dev.mien.core.image.Box;
import dev.mien.core.image.Face;
import dev.mien.core.image.Image;
import dev.mien.core.image.Point;
import dev.mien.features.FacePipeline;
import dev.mien.features.photo.Photo;
import dev.mien.features.photo.Png;
import dev.mien.testing.Portrait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PosedFacesTest {
    private static final Face SMALLEST_FACE = new Face(new Box(100, 70, 100, 100), Portrait.EYES, 1);
    private static final FacePipeline PIPELINE = BoxPipelines.paper().toBuilder()
            .detector(photo -> List.of(new Face(new Box(50, 20, 200, 200), Portrait.EYES, 1), SMALLEST_FACE))
            .build();

    @TempDir
    Path directory;

    @Test
    void eyesSelectDetectorBoxWithoutAdjustingIt() throws IOException {
        PosedFaces faces = readFaces(List.of(
                "a.jpg,f,,120,100,170,110", "a.jpg,f,,,,,", "a.jpg,f,,5,5,25,5", "missing.jpg,f,,120,100,170,110"));

        assertThat(faces).hasToString("PosedFaces[faceCount=1, skippedCount=3]");
        assertThat(faces.poses()).containsExactly(new EyePose(new Point(0.2, 0.3), new Point(0.7, 0.4)));
        assertThat(faces.features().samples().get(0).features())
                .isEqualTo(PIPELINE.features(Photo.read(Portrait.readJpeg(), "a"), SMALLEST_FACE));
        assertThat(faces.skipped())
                .extracting(Skipped::reason)
                .satisfiesExactly(
                        reason -> assertThat(reason).contains("no eye coordinates"),
                        reason -> assertThat(reason).contains("no detected face"),
                        reason -> assertThat(reason).contains("missing.jpg"));
        assertThatThrownBy(() -> readFaces(List.of("a.jpg,f,,,,,"))).hasMessageContaining("no eye coordinates");
    }

    @Test
    void poseClassesAreClusterMeansSortedByRoll() {
        List<EyePose> poses = IntStream.range(0, 60)
                .mapToObj(n -> {
                    double roll = 0.04 * (n % 6 - 2);
                    double shift = n < 30 ? 0.001 : -0.001;
                    return new EyePose(new Point(0.3 + shift, 0.4 - roll), new Point(0.7 + shift, 0.4 + roll));
                })
                .toList();

        PoseClasses classes = PoseClasses.learn(poses, 1);

        assertThat(classes).hasToString("PoseClasses[classCount=6]");
        for (int n = 0; n < poses.size(); n++) {
            assertThat(classes.classify(poses.get(n))).isEqualTo(Integer.toString(n % 6 + 1));
        }
        assertThat(classes.centroids().get(0).left().distanceTo(new Point(0.3, 0.48)))
                .isCloseTo(0, within(1e-6));
    }

    @Test
    void trainerLearnsPoseClassesFromTrainingSamplesOnly() throws IOException {
        // Copies of one photo would count as one person.
        Random random = new Random(1);
        for (int n = 0; n < 30; n++) {
            byte[] pixels = new byte[200 * 200];
            random.nextBytes(pixels);
            Png.write(directory.resolve(n + ".png"), Png.toBufferedImage(Image.gray(200, 200, pixels)));
        }
        // The last six faces are outliers, which would form their own clusters if they were included.
        PosedFaces faces = readFaces(IntStream.range(0, 30)
                .mapToObj(n -> n + ".png," + (n / 6 % 2 == 0 ? "f" : "m") + ",p" + n + ",120,100,170,"
                        + (n < 24 ? 100 + n % 6 : 120 + 8 * (n % 6)))
                .toList());

        AttributeClassifier model = faces.trainer(AttributesPowerset.trainer(), 1)
                .train(faces.features().select(face -> face < 24));

        assertThat(model.powerset().counts(PosedFaces.POSE).values()).containsExactly(4, 4, 4, 4, 4, 4);
    }

    @Test
    void swappedEyesAreSkipped() throws IOException {
        PosedFaces faces = readFaces(List.of("a.jpg,f,,120,100,170,110", "a.jpg,f,,170,110,120,100"));

        assertThat(faces.poses()).hasSize(1);
        assertThat(faces.skipped().get(0).reason()).contains("a.jpg", "left_eye_x 170.0", "less than right_eye_x");
    }

    @Test
    void duplicatesHaveSamePersonDespiteTheirIds() throws IOException {
        assertThat(readFaces(List.of("a.jpg,f,ann,120,100,170,110", "a.jpg,f,bo,120,100,170,110"))
                        .features()
                        .people())
                .isOne();
    }

    private PosedFaces readFaces(List<String> rows) throws IOException {
        Files.write(directory.resolve("a.jpg"), Portrait.readJpeg());
        Path labels = directory.resolve("labels.csv");
        Files.writeString(
                labels, "file,gender,person,left_eye_x,left_eye_y,right_eye_x,right_eye_y\n" + String.join("\n", rows));
        return PosedFaces.read(FaceDataset.csv(labels, "gender"), PIPELINE, Batch.serial());
    }
}
