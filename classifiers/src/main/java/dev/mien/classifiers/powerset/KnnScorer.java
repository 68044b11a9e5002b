package dev.mien.classifiers.powerset;

import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.math.KnnSearch;
import dev.mien.core.store.Codec;
import java.util.Arrays;

/** Scores classes by k-nearest-neighbor votes. It stores the projections of all training faces. */
final class KnnScorer implements ClassScorer {
    static final Codec<KnnScorer> CODEC = Codec.of(
                    "nearest-neighbours",
                    KnnScorer.class,
                    (scorer, out) -> out.rows("points", scorer.points)
                            .ints("labels", scorer.labels)
                            .integer("classes", scorer.counts.length)
                            .integer("neighbours", scorer.neighborCount),
                    in -> new KnnScorer(
                            in.rows("points"),
                            in.ints("labels"),
                            Preconditions.checkInRange("classes", in.integer("classes"), 1, in.ints("labels").length),
                            in.integer("neighbours")))
            .holdingFaces();

    private final float[][] points;
    private final int[] labels;
    private final int[] counts;
    private final int neighborCount;
    private final KnnSearch search;

    KnnScorer(float[][] points, int[] labels, int classCount, int neighborCount) {
        Preconditions.checkArgument(
                points.length == labels.length,
                "points.length is %d; expected labels.length = %d",
                points.length,
                labels.length);
        for (float[] point : points) {
            Preconditions.checkArgument(
                    point.length == points[0].length,
                    "A point has length %d; expected %d",
                    point.length,
                    points[0].length);
        }
        this.points = points;
        this.labels = labels;
        this.counts = new int[classCount];
        for (int label : labels) {
            counts[Preconditions.checkInRange("An element of labels", label, 0, classCount - 1)]++;
        }
        this.neighborCount = neighborCount;
        this.search = KnnSearch.exact(points, neighborCount);
    }

    @Override
    public float[] computeScores(float[] point) {
        return computeVoteScores(findNeighbors(new float[][] {point})[0], neighborCount);
    }

    /** Returns the indices of each query point's neighbors, in ascending order of distance. */
    int[][] findNeighbors(float[][] queryPoints) {
        int length = points[0].length;
        float[] queries = new float[Math.multiplyExact(queryPoints.length, length)];
        for (int i = 0; i < queryPoints.length; i++) {
            System.arraycopy(queryPoints[i], 0, queries, i * length, length);
        }
        int[][] neighbors = new int[queryPoints.length][];
        search.search(queries, queryPoints.length, (query, indices, distances) -> neighbors[query] = indices.clone());
        return neighbors;
    }

    /**
     * Scores each class by {@code log(1 + votes / prior)} among the first {@code count} neighbors. As an extension to
     * the paper, one pseudo-vote is distributed according to the priors, so that no class has zero probability.
     */
    float[] computeVoteScores(int[] neighbors, int count) {
        float[] scores = new float[counts.length];
        for (int i = 0; i < count; i++) {
            scores[labels[neighbors[i]]]++;
        }
        for (int label = 0; label < counts.length; label++) {
            scores[label] = counts[label] == 0
                    ? ABSENT
                    : (float) Math.log1p((double) scores[label] * labels.length / counts[label]);
        }
        return scores;
    }

    @Override
    public boolean hasShape(int dimension, int classCount) {
        return counts.length == classCount
                && points[0].length == dimension
                && Arrays.stream(counts).allMatch(count -> count > 0);
    }
}
