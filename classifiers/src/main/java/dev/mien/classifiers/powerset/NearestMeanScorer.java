package dev.mien.classifiers.powerset;

import dev.mien.core.math.Lda;
import dev.mien.core.store.Codec;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Scores classes by the log-likelihood of a multivariate Student's t-distribution at each class mean, an extension to
 * the paper. Its heavy tails prevent a few outliers from lowering the calibrated confidence of all faces.
 */
final class NearestMeanScorer implements ClassScorer {
    static final Codec<NearestMeanScorer> CODEC = Codec.of(
            "nearest-mean",
            NearestMeanScorer.class,
            (scorer, out) -> out.rows("means", scorer.means),
            in -> new NearestMeanScorer(in.rows("means")));

    private static final double DEGREES_OF_FREEDOM = 20;

    /** The class means in the LDA subspace. A class without training faces has an empty row. */
    private final float[][] means;

    private NearestMeanScorer(float[][] means) {
        this.means = means;
    }

    static NearestMeanScorer of(Lda lda, int classCount) {
        return new NearestMeanScorer(IntStream.range(0, classCount)
                .mapToObj(label -> lda.centre(label).orElse(new float[0]))
                .toArray(float[][]::new));
    }

    @Override
    public float[] computeScores(float[] point) {
        double exponent = (DEGREES_OF_FREEDOM + point.length) / 2;
        float[] scores = new float[means.length];
        for (int label = 0; label < means.length; label++) {
            float[] mean = means[label];
            double squaredDistance = 0;
            for (int i = 0; i < mean.length; i++) {
                squaredDistance += (point[i] - mean[i]) * (point[i] - mean[i]);
            }
            scores[label] =
                    mean.length == 0 ? ABSENT : (float) (-exponent * Math.log1p(squaredDistance / DEGREES_OF_FREEDOM));
        }
        return scores;
    }

    @Override
    public boolean hasShape(int dimension, int classCount) {
        return means.length == classCount && Arrays.stream(means).allMatch(mean -> mean.length == dimension);
    }
}
