package dev.mien.classifiers.powerset;

import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.math.LinearMap;
import dev.mien.core.store.Codec;
import dev.mien.core.store.Provenance;
import java.util.List;
import java.util.SortedMap;

/**
 * A trained powerset.
 *
 * @param projection the composition of PCA and LDA
 */
record PowersetModel(
        FeatureSpace space,
        LinearMap projection,
        ClassScorer scorer,
        PowersetCalibration calibration,
        Provenance provenance)
        implements AttributesPowerset {

    static final Codec<PowersetModel> CODEC = Codec.of(
            "attributes-powerset",
            PowersetModel.class,
            (model, out) -> out.part("space", model.space)
                    .part("projection", model.projection)
                    .part("rule", model.scorer)
                    .part("calibration", model.calibration)
                    .part("provenance", model.provenance),
            in -> new PowersetModel(
                    in.part("space", FeatureSpace.class),
                    in.part("projection", LinearMap.class),
                    in.part("rule", ClassScorer.class),
                    in.part("calibration", PowersetCalibration.class),
                    in.part("provenance", Provenance.class)));

    PowersetModel {
        int classCount = calibration.combinations().size();
        Preconditions.checkArgument(
                projection.inputCount() == space.length(),
                "projection has %d inputs; expected the length of %s",
                projection.inputCount(),
                space);
        Preconditions.checkArgument(
                scorer.hasShape(projection.outputCount(), classCount),
                "The class scorer has an invalid shape; expected dimension = %d and classCount = %d",
                projection.outputCount(),
                classCount);
    }

    @Override
    public List<String> attributes() {
        return calibration.combinations().names();
    }

    @Override
    public SortedMap<String, Integer> counts(String attribute) {
        return calibration.combinations().getMarginal(attribute).counts();
    }

    @Override
    public Posterior predict(FeatureVector features) {
        space.checkContains(features);
        return new Posterior(
                calibration.combinations(),
                calibration.computeLogits(scorer.computeScores(projection.apply(features.values()))));
    }

    @Override
    public String toString() {
        return "AttributesPowerset[attributes=" + attributes() + ", combinations="
                + calibration.combinations().size() + ", space=" + space + "]";
    }
}
