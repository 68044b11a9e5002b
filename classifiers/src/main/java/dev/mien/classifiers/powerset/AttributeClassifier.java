package dev.mien.classifiers.powerset;

import dev.mien.classifiers.Classifier;
import dev.mien.classifiers.Prior;
import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.Ranking;
import dev.mien.core.store.Codec;
import dev.mien.core.store.Provenance;
import java.util.List;

/**
 * A classifier of one attribute of a powerset, by marginalization. It references the entire powerset, which includes
 * the projected training faces if it uses nearest neighbors.
 */
public final class AttributeClassifier implements Classifier {
    static final Codec<AttributeClassifier> CODEC = Codec.of(
            "powerset-attribute",
            AttributeClassifier.class,
            (classifier, out) -> out.part("powerset", classifier.powerset)
                    .text("attribute", classifier.attribute)
                    .integer("equal", classifier.prior == Prior.EQUAL ? 1 : 0),
            in -> new AttributeClassifier(
                    in.part("powerset", AttributesPowerset.class),
                    in.text("attribute"),
                    in.integer("equal") != 0 ? Prior.EQUAL : Prior.FREQUENCY));

    private final AttributesPowerset powerset;
    private final String attribute;
    private final Prior prior;
    private final List<String> labels;

    AttributeClassifier(AttributesPowerset powerset, String attribute, Prior prior) {

        this.powerset = powerset;
        this.attribute = attribute;
        this.prior = prior;
        this.labels = List.copyOf(powerset.counts(attribute).keySet());
    }

    /**
     * {@return a copy with a different class prior}
     *
     * @param prior the prior over this attribute's values; the default is {@link Prior#FREQUENCY}
     */
    public AttributeClassifier withPrior(Prior prior) {
        return new AttributeClassifier(powerset, attribute, prior);
    }

    @Override
    public Prior prior() {
        return prior;
    }

    /** {@return the joint model of all attributes} */
    public AttributesPowerset powerset() {
        return powerset;
    }

    @Override
    public List<String> labels() {
        return labels;
    }

    @Override
    public FeatureSpace space() {
        return powerset.space();
    }

    @Override
    public Ranking rank(FeatureVector features) {
        Posterior posterior = powerset.predict(features);
        return prior == Prior.EQUAL ? posterior.rankWithEqualPriors(attribute) : posterior.of(attribute);
    }

    @Override
    public Provenance provenance() {
        Provenance provenance = powerset.provenance();
        return new Provenance(
                provenance.libraryVersion(),
                provenance.parameters(),
                powerset.counts(attribute),
                provenance.dataTerms());
    }

    @Override
    public String toString() {
        return "AttributeClassifier[attribute=" + attribute + ", labels=" + labels.size() + ", prior=" + prior + "]";
    }
}
