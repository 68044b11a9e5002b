package dev.mien.core.internal.math;

import dev.mien.core.batch.Batch;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.Seeds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Lloyd's k-means algorithm with k-means++ initialization (Arthur and Vassilvitskii, 2007). */
public final class KMeans {

    private static final int SEEDING_ROWS_PER_CENTROID = 20;

    private KMeans() {}

    /**
     * Clusters rows of equal length. The centroids depend on {@code seed}, but not on the thread count.
     *
     * @param maxIterations the iteration limit; iteration stops earlier when no assignment changes
     * @throws IllegalArgumentException if there are fewer than {@code clusterCount} distinct rows
     */
    public static float[][] computeCentroids(
            float[][] rows, int clusterCount, int maxIterations, long seed, Batch batch) {
        Preconditions.checkInRange("clusterCount", clusterCount, 1, rows.length);
        float[][] centroids = initializeCentroids(rows, clusterCount, new Random(seed));
        int[] assignments = {};
        for (int iteration = 1; iteration <= maxIterations; iteration++) {
            int[] nextAssignments = assignClusters(rows, centroids, "Clustering, iteration " + iteration, batch);
            if (Arrays.equals(nextAssignments, assignments)) {
                break;
            }
            assignments = nextAssignments;
            updateCentroids(rows, assignments, centroids);
        }
        return centroids;
    }

    /** Runs k-means++ on a random sample of the rows, enlarging the sample until it has enough distinct rows. */
    private static float[][] initializeCentroids(float[][] rows, int clusterCount, Random random) {
        int[] order = IntStream.range(0, rows.length).toArray();
        Seeds.shuffle(order, order.length, random);
        for (long sampleSize = (long) SEEDING_ROWS_PER_CENTROID * clusterCount; ; sampleSize *= 4) {
            float[][] sample = Arrays.stream(order)
                    .limit(sampleSize)
                    .mapToObj(i -> rows[i])
                    .toArray(float[][]::new);
            List<float[]> centroids = sampleCentroids(sample, clusterCount, random);
            if (centroids.size() == clusterCount) {
                return centroids.toArray(float[][]::new);
            }
            Preconditions.checkArgument(
                    sampleSize < rows.length,
                    "clusterCount is %d, but there are only %d distinct rows",
                    clusterCount,
                    centroids.size());
        }
    }

    /** Draws each centroid with probability proportional to its squared distance from the nearest earlier one. */
    private static List<float[]> sampleCentroids(float[][] sample, int clusterCount, Random random) {
        double[] distances = new double[sample.length];
        Arrays.fill(distances, Double.POSITIVE_INFINITY);
        List<float[]> centroids = new ArrayList<>(List.of(sample[0].clone()));
        while (centroids.size() < clusterCount) {
            float[] latest = centroids.get(centroids.size() - 1);
            double total = 0;
            int selected = -1;
            for (int i = 0; i < sample.length; i++) {
                distances[i] = Math.min(distances[i], computeSquaredDistance(sample[i], latest));
                total += distances[i];
                if (random.nextDouble() * total < distances[i]) {
                    selected = i;
                }
            }
            if (selected < 0) {
                break;
            }
            centroids.add(sample[selected].clone());
        }
        return centroids;
    }

    private static float computeSquaredDistance(float[] a, float[] b) {
        float sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += (a[i] - b[i]) * (a[i] - b[i]);
        }
        return sum;
    }

    private static int[] assignClusters(float[][] rows, float[][] centroids, String task, Batch batch) {
        KnnSearch search = KnnSearch.exact(centroids, 1);
        List<Integer> starts = IntStream.iterate(0, i -> i < rows.length, i -> i + KnnSearch.BLOCK_SIZE)
                .boxed()
                .toList();
        return batch.map(task, starts, start -> findNearestCentroids(rows, start, search)).stream()
                .flatMapToInt(Arrays::stream)
                .toArray();
    }

    private static int[] findNearestCentroids(float[][] rows, int start, KnnSearch search) {
        int[] nearest = new int[Math.min(KnnSearch.BLOCK_SIZE, rows.length - start)];
        int dimension = rows[0].length;
        float[] block = new float[nearest.length * dimension];
        for (int i = 0; i < nearest.length; i++) {
            System.arraycopy(rows[start + i], 0, block, i * dimension, dimension);
        }
        search.search(block, nearest.length, (row, centroids, distances) -> nearest[row] = centroids[0]);
        return nearest;
    }

    /** Sets each centroid to the mean of its cluster. The centroid of an empty cluster is unchanged. */
    private static void updateCentroids(float[][] rows, int[] assignments, float[][] centroids) {
        MeanAccumulator[] means = new MeanAccumulator[centroids.length];
        Arrays.setAll(means, k -> new MeanAccumulator());
        for (int i = 0; i < rows.length; i++) {
            means[assignments[i]].add(rows[i]);
        }
        for (int k = 0; k < centroids.length; k++) {
            if (means[k].count() > 0) {
                centroids[k] = means[k].computeMean();
            }
        }
    }
}
