package dev.mien.classifiers.powerset;

import dev.mien.classifiers.internal.SoftmaxFit;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.store.Codec;
import java.util.List;

/** An affine map from class scores to logits: one scale, and a per-class offset that includes the log prior. */
final class LogitScaling {
    static final Codec<LogitScaling> CODEC = Codec.of(
            "powerset-odds",
            LogitScaling.class,
            (scaling, out) -> out.number("gain", scaling.scale).floats("offsets", scaling.offsets),
            in -> new LogitScaling(in.number("gain"), in.floats("offsets")));

    private final double scale;
    private final float[] offsets;

    LogitScaling(double scale, float[] offsets) {
        Preconditions.checkFinite("scale", scale);
        Preconditions.checkFinite("An element of offsets", offsets);
        this.scale = scale;
        this.offsets = offsets.clone();
    }

    /**
     * Fits the map to held-out samples, of which there may be none. The offsets start at the log of {@code priors} and
     * are fitted because the mean of a small class is noisy, which biases its distance to new faces upward.
     */
    static LogitScaling fit(List<ScoredSample> samples, double[] priors) {
        SoftmaxFit fit = SoftmaxFit.fitRegularizedToPriors(
                samples.stream().mapToInt(ScoredSample::label).toArray(),
                samples.stream().map(ScoredSample::scores).toArray(float[][]::new),
                priors);
        float[] offsets = new float[priors.length];
        for (int label = 0; label < offsets.length; label++) {
            offsets[label] = (float) fit.offset(label);
        }
        return new LogitScaling(fit.scale(0), offsets);
    }

    int classCount() {
        return offsets.length;
    }

    /** Returns each class's logit, which is its log probability up to an additive constant. */
    double[] computeLogits(float[] scores) {
        double[] logits = new double[offsets.length];
        for (int label = 0; label < logits.length; label++) {
            logits[label] =
                    scores[label] == ClassScorer.ABSENT ? ClassScorer.ABSENT : scale * scores[label] + offsets[label];
        }
        return logits;
    }
}
