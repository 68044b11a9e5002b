package dev.mien.applications.powerset;

import dev.mien.core.batch.Batch;
import dev.mien.core.image.Point;
import dev.mien.core.internal.math.KMeans;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Discrete pose classes, learned by k-means clustering of the four normalized eye coordinates. As a powerset attribute
 * they replace face alignment, so that only training requires eye positions. Immutable.
 */
public final class PoseClasses {
    /** The number of classes in the paper. */
    public static final int PAPER_CLASS_COUNT = 6;

    private static final int MAX_ITERATIONS = 100;

    private final List<EyePose> centroids;

    private PoseClasses(List<EyePose> centroids) {
        this.centroids = centroids;
    }

    /**
     * Learns the paper's six classes.
     *
     * @param poses the training poses
     * @param seed the k-means seed
     * @return the classes
     * @throws IllegalArgumentException if there are fewer than six distinct poses
     */
    public static PoseClasses learn(List<EyePose> poses, long seed) {
        return learn(poses, PAPER_CLASS_COUNT, seed);
    }

    /**
     * Learns classes, numbered by roll angle from the most counterclockwise to the most clockwise.
     *
     * @param poses the training poses
     * @param classCount the number of classes
     * @param seed the k-means seed
     * @return the classes
     * @throws IllegalArgumentException if there are fewer than {@code classCount} distinct poses
     */
    public static PoseClasses learn(List<EyePose> poses, int classCount, long seed) {
        float[][] rows = poses.stream().map(EyePose::coordinates).toArray(float[][]::new);
        return new PoseClasses(
                Arrays.stream(KMeans.computeCentroids(rows, classCount, MAX_ITERATIONS, seed, Batch.serial()))
                        .map(Point::listOf)
                        .map(eyes -> new EyePose(eyes.get(0), eyes.get(1)))
                        .sorted(Comparator.comparingDouble(
                                pose -> pose.right().y() - pose.left().y()))
                        .toList());
    }

    /** {@return the mean pose of each class, starting with class "1"} */
    public List<EyePose> centroids() {
        return centroids;
    }

    /**
     * Assigns a pose to the nearest centroid.
     *
     * @param pose the pose
     * @return the one-based class number: "1", "2" and so on
     */
    public String classify(EyePose pose) {
        int nearest = IntStream.range(0, centroids.size())
                .boxed()
                .min(Comparator.comparingDouble(index -> computeDistance(pose, centroids.get(index))))
                .orElseThrow();
        return Integer.toString(nearest + 1);
    }

    private static double computeDistance(EyePose a, EyePose b) {
        return Math.hypot(a.left().distanceTo(b.left()), a.right().distanceTo(b.right()));
    }

    @Override
    public String toString() {
        return "PoseClasses[classCount=" + centroids.size() + "]";
    }
}
