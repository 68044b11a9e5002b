package dev.mien.classifiers.linear;

import dev.mien.classifiers.LinearClassifier;
import dev.mien.classifiers.Prior;
import dev.mien.classifiers.calibration.Calibration;
import dev.mien.classifiers.svm.Hyperplane;
import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.Ranking;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.math.LinearMap;
import dev.mien.core.store.Codec;
import dev.mien.core.store.Provenance;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * A calibrated multiclass linear classifier: one dot product per label, with weights quantized to 16 bits. With 100
 * labels and 21,504 features, the model file is 4 MB.
 */
public final class LinearRanker implements LinearClassifier {
    /** The model file codec. */
    public static final Codec<LinearRanker> CODEC = Codec.of(
            "linear-ranker",
            LinearRanker.class,
            (ranker, out) -> out.texts("labels", ranker.labels)
                    .part("space", ranker.space)
                    .part("scores", ranker.scoreMap)
                    .part("calibration", ranker.calibration)
                    .part("provenance", ranker.provenance),
            in -> new LinearRanker(
                    in.texts("labels"),
                    in.part("space", FeatureSpace.class),
                    in.part("scores", LinearMap.class),
                    in.part("calibration", Calibration.class),
                    in.part("provenance", Provenance.class)));

    private final List<String> labels;
    private final FeatureSpace space;
    private final LinearMap scoreMap;
    private final Calibration calibration;
    private final Provenance provenance;

    private LinearRanker(
            List<String> labels,
            FeatureSpace space,
            LinearMap scoreMap,
            Calibration calibration,
            Provenance provenance) {
        Preconditions.checkArgument(
                scoreMap.inputCount() == space.length()
                        && scoreMap.outputCount() == calibration.scores()
                        && calibration.labels() == labels.size(),
                "The score map has %d inputs and %d outputs, and the calibration has %d labels;"
                        + " expected %d inputs, %d outputs and %d labels",
                scoreMap.inputCount(),
                scoreMap.outputCount(),
                calibration.labels(),
                space.length(),
                calibration.scores(),
                labels.size());
        Preconditions.checkArgument(
                Set.copyOf(labels).size() == labels.size(), "labels is %s; expected distinct labels", labels);
        this.labels = List.copyOf(labels);
        this.space = space;
        this.scoreMap = scoreMap;
        this.calibration = calibration;
        this.provenance = provenance;
    }

    /**
     * {@return a ranker of trained hyperplanes, with their weights quantized to 16 bits}
     *
     * @param labels the distinct class labels
     * @param space the feature space of the hyperplanes
     * @param hyperplanes one per label, followed by one per shared axis of {@code calibration}
     * @param calibration maps the hyperplanes' scores to logits
     * @param provenance the training metadata
     * @throws IllegalArgumentException if a label is duplicated or the dimensions are inconsistent
     */
    public static LinearRanker of(
            List<String> labels,
            FeatureSpace space,
            List<Hyperplane> hyperplanes,
            Calibration calibration,
            Provenance provenance) {
        return new LinearRanker(
                labels, space, Hyperplane.toLinearMap(hyperplanes).quantized(), calibration, provenance);
    }

    @Override
    public List<String> labels() {
        return labels;
    }

    @Override
    public FeatureSpace space() {
        return space;
    }

    /**
     * {@return each label's uncalibrated margin, in the order of {@link #labels()}}
     *
     * @param features a feature vector in {@link #space()}
     * @throws IllegalArgumentException if {@code features} is in a different feature space
     */
    public float[] margins(FeatureVector features) {
        return Arrays.copyOf(computeScores(features), labels.size());
    }

    @Override
    public Ranking rank(FeatureVector features) {
        return Ranking.ofLogits(labels, calibration.computeLogits(computeScores(features)));
    }

    @Override
    public Provenance provenance() {
        return provenance;
    }

    @Override
    public Prior prior() {
        return calibration.prior();
    }

    @Override
    public float[] weights(String label) {
        Preconditions.checkArgument(labels.contains(label), "Unknown label \"%s\"; expected one of %s", label, labels);
        return scoreMap.andThen(calibration.contrast(labels.indexOf(label))).weights(0);
    }

    @Override
    public String toString() {
        return "LinearRanker[labels=" + labels.size() + ", prior=" + prior() + ", space=" + space + "]";
    }

    private float[] computeScores(FeatureVector features) {
        space.checkContains(features);
        return scoreMap.apply(features.values());
    }
}
