package dev.mien.classifiers.ordinal;

import dev.mien.classifiers.Regressor;
import dev.mien.core.Estimate;
import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.math.LinearMap;
import dev.mien.core.store.Codec;
import dev.mien.core.store.Codecs;
import dev.mien.core.store.Provenance;
import java.util.Arrays;
import java.util.List;

/**
 * Ordinal regression by threshold decomposition. Up to 14 linear SVMs each classify whether the target exceeds a
 * threshold, and their scores determine a posterior over up to 40 bins. The point estimate is the posterior median. The
 * method is specific to Mien.
 *
 * <p>Each threshold has its own weights, and the features that separate ages 1 and 3 differ from those that separate 60
 * and 80, so the error at both ends of the range is much lower than that of one linear regression. Prediction intervals
 * have a per-face width and are calibrated on held-out people. Estimates are within the range of the training targets.
 */
public final class OrdinalRegressor implements Regressor {
    static final Codec<OrdinalRegressor> CODEC = Codec.of(
            "ordinal-regressor",
            OrdinalRegressor.class,
            (model, out) -> out.part("space", model.space)
                    .part("scores", model.scoreMap)
                    .part("odds", model.logitMap)
                    .part("recalibration", model.recalibration)
                    .texts(
                            "marks",
                            Arrays.stream(model.binQuantiles)
                                    .mapToObj(Double::toString)
                                    .toList())
                    .part("provenance", model.provenance),
            in -> new OrdinalRegressor(
                    in.part("space", FeatureSpace.class),
                    in.part("scores", LinearMap.class),
                    in.part("odds", LinearMap.class),
                    in.part("recalibration", CdfRecalibration.class),
                    parseQuantiles(in.texts("marks")),
                    in.part("provenance", Provenance.class)));

    private final FeatureSpace space;
    private final LinearMap scoreMap;
    private final LinearMap logitMap;
    private final CdfRecalibration recalibration;
    private final double[] binQuantiles;
    private final Provenance provenance;

    OrdinalRegressor(
            FeatureSpace space,
            LinearMap scoreMap,
            LinearMap logitMap,
            CdfRecalibration recalibration,
            double[] binQuantiles,
            Provenance provenance) {
        Preconditions.checkArgument(
                scoreMap.inputCount() == space.length() && scoreMap.outputCount() == logitMap.inputCount(),
                "scoreMap has %d inputs and %d outputs; expected %d inputs and %d outputs",
                scoreMap.inputCount(),
                scoreMap.outputCount(),
                space.length(),
                logitMap.inputCount());
        Preconditions.checkArgument(
                binQuantiles.length % logitMap.outputCount() == 0 && binQuantiles.length > logitMap.outputCount(),
                "binQuantiles.length is %d; expected a multiple of binCount = %d, with at least 2 per bin",
                binQuantiles.length,
                logitMap.outputCount());
        this.space = space;
        this.scoreMap = scoreMap;
        this.logitMap = logitMap;
        this.recalibration = recalibration;
        this.binQuantiles = binQuantiles;
        this.provenance = provenance;
    }

    private static double[] parseQuantiles(List<String> texts) {
        try {
            return texts.stream()
                    .mapToDouble(text -> Preconditions.checkFinite("A bin quantile", Double.parseDouble(text)))
                    .toArray();
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("A bin quantile is not a number: " + e.getMessage(), e);
        }
    }

    /** {@return a trainer that selects its hyperparameters by cross-validation} */
    public static OrdinalTrainer trainer() {
        return new OrdinalTrainer(null, 0);
    }

    /** {@return the codecs of all built-in types, which are {@link Codecs#installed()}} */
    public static Codecs codecs() {
        return Codecs.installed();
    }

    @Override
    public Estimate estimate(FeatureVector features) {
        space.checkContains(features);
        double[] cdf = Arrays.stream(BinPosteriorModel.computeCdf(logitMap, scoreMap.apply(features.values())))
                .map(recalibration::apply)
                .toArray();
        int quantilesPerBin = binQuantiles.length / logitMap.outputCount();
        double[] cumulativeProbabilities = new double[binQuantiles.length];
        for (int i = 0; i < binQuantiles.length; i++) {
            int bin = i / quantilesPerBin;
            double probability = cdf[bin] + (cdf[bin + 1] - cdf[bin]) * (i % quantilesPerBin) / (quantilesPerBin - 1);
            cumulativeProbabilities[i] = i == binQuantiles.length - 1
                    ? 1
                    : Math.min(1, Math.max(probability, i == 0 ? 0 : cumulativeProbabilities[i - 1]));
        }
        return Estimate.of(binQuantiles, cumulativeProbabilities);
    }

    @Override
    public FeatureSpace space() {
        return space;
    }

    @Override
    public Provenance provenance() {
        return provenance;
    }

    @Override
    public String toString() {
        return "OrdinalRegressor[thresholds=" + scoreMap.outputCount() + ", bins=" + logitMap.outputCount() + ", space="
                + space + "]";
    }
}
