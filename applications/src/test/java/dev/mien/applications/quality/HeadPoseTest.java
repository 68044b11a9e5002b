package dev.mien.applications.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.mien.core.image.Landmarks;
import dev.mien.core.image.Point;
import dev.mien.core.image.Similarity;
import java.util.Arrays;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class HeadPoseTest {
    /** The estimator's mean face, in millimeters: x right, y down, z away from the camera. */
    private static final double[][] MEAN_FACE = {
        {-31.5, 0, 0}, {31.5, 0, 0}, {0, 38.43, -31.5}, {-27.72, 65.52, -3.15}, {27.72, 65.52, -3.15}
    };

    /** A face with a shorter nose, a narrower mouth and other depths. */
    private static final double[][] OTHER_FACE = {{-32, 0, 0}, {32, 0, 0}, {0, 38, -29}, {-25, 68, -6}, {25, 68, -6}};

    private static final double DISTANT_CAMERA = 1e9;

    @Property(tries = 200, seed = "1", edgeCases = EdgeCasesMode.NONE)
    void recoversTheAnglesOfAnOrthographicProjection(
            @ForAll @IntRange(min = -80, max = 80) int yaw,
            @ForAll @IntRange(min = -60, max = 60) int pitch,
            @ForAll @IntRange(min = -179, max = 179) int roll) {
        HeadPose pose = HeadPose.of(projectLandmarks(MEAN_FACE, new HeadPose(yaw, pitch, roll), DISTANT_CAMERA));
        assertAngles(pose, new HeadPose(yaw, pitch, roll), 0.001);
    }

    @Property(tries = 200, seed = "2", edgeCases = EdgeCasesMode.NONE)
    void approximatesTheAnglesOfAnotherFaceInPerspective(
            @ForAll @IntRange(min = -45, max = 45) int yaw,
            @ForAll @IntRange(min = -25, max = 25) int pitch,
            @ForAll @IntRange(min = -90, max = 90) int roll) {
        HeadPose pose = HeadPose.of(projectLandmarks(OTHER_FACE, new HeadPose(yaw, pitch, roll), 1000));
        assertAngles(pose, new HeadPose(yaw, pitch, roll), 10);
    }

    @Test
    void signsFollowTheDocumentedConvention() {
        HeadPose noseRightAndUp = HeadPose.of(Landmarks.of(Point.listOf(0, 0, 60, 0, 45, 20, 5, 62, 55, 62)));
        assertThat(noseRightAndUp.yaw()).isGreaterThan(15);
        assertThat(noseRightAndUp.pitch()).isGreaterThan(15);

        // The top of the head points to the right of the image.
        HeadPose clockwise = HeadPose.of(Landmarks.of(Point.listOf(0, 0, 0, 60, -36, 30, -62, 5, -62, 55)));
        assertThat(clockwise.roll()).isCloseTo(90, within(1e-9));
    }

    @Test
    void similarityTransformChangesOnlyTheRoll() {
        Landmarks landmarks = Landmarks.of(Point.listOf(3, 1, 58, -2, 44, 31, 9, 66, 51, 59));
        HeadPose pose = HeadPose.of(landmarks);
        Similarity transform = Similarity.around(new Point(5, 7), new Point(900, -40), 3.5, Math.toRadians(70));
        assertAngles(
                HeadPose.of(Landmarks.of(transform.apply(landmarks.points()))),
                new HeadPose(pose.yaw(), pose.pitch(), pose.roll() + 70),
                1e-6);
    }

    @Test
    void collinearLandmarksGiveFiniteAngles() {
        HeadPose pose = HeadPose.of(Landmarks.of(Point.listOf(0, 0, 4, 0, 2, 0, 1, 0, 3, 0)));
        assertThat(pose.yaw() + pose.pitch() + pose.roll()).isFinite();
    }

    @Test
    void rejectsAnAngleOutOfRange() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new HeadPose(0, 91, 0))
                .withMessageContainingAll("pitch", "91");
    }

    private static void assertAngles(HeadPose actual, HeadPose expected, double tolerance) {
        assertThat(actual.yaw()).as("yaw").isCloseTo(expected.yaw(), within(tolerance));
        assertThat(actual.pitch()).as("pitch").isCloseTo(expected.pitch(), within(tolerance));
        assertThat(actual.roll()).as("roll").isCloseTo(expected.roll(), within(tolerance));
    }

    /** Rotates a face, and projects it with a pinhole camera at {@code cameraDistance} millimeters. */
    private static Landmarks projectLandmarks(double[][] face, HeadPose pose, double cameraDistance) {
        return Landmarks.of(Arrays.stream(face)
                .map(double[]::clone)
                .map(point -> {
                    rotateInPlane(point, 0, 2, pose.yaw());
                    rotateInPlane(point, 2, 1, pose.pitch());
                    rotateInPlane(point, 0, 1, pose.roll());
                    double magnification = 2 * cameraDistance / (cameraDistance + point[2]);
                    return new Point(320 + magnification * point[0], 240 + magnification * point[1]);
                })
                .toList());
    }

    /** Rotates {@code point} in place, from the axis {@code from} toward the axis {@code to}. */
    private static void rotateInPlane(double[] point, int from, int to, double degrees) {
        double cosine = Math.cos(Math.toRadians(degrees));
        double sine = Math.sin(Math.toRadians(degrees));
        double rotated = cosine * point[from] - sine * point[to];
        point[to] = sine * point[from] + cosine * point[to];
        point[from] = rotated;
    }
}
