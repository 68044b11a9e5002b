package dev.mien.classifiers.powerset;

import dev.mien.classifiers.Predictor;
import dev.mien.classifiers.Prior;
import dev.mien.core.FeatureVector;
import dev.mien.core.store.Codecs;
import java.util.List;
import java.util.SortedMap;

/**
 * The attributes powerset of Bekios-Calfa, Buenaposada and Baumela (2014), a label powerset model. Each combination of
 * attribute values is one class, which captures dependencies such as the effect of age on the appearance of gender.
 * Instances are immutable and thread-safe.
 *
 * <pre>{@code
 * AttributedFeatures faces = AttributedFeatures.of("gender", labeled).with(Attribute.column("age"));
 * AttributesPowerset model = AttributesPowerset.trainer().train(faces);
 * Posterior posterior = model.predict(features);
 * posterior.best().values();                       // {gender=female, age=20-36}
 * posterior.of("gender").probability("female");    // marginalized over age
 * }</pre>
 *
 * <p>A model trained with {@link PowersetTrainer#nearestNeighbours} or {@link PowersetTrainer#paper}, and its file,
 * contain the projection and attribute values of every training face: protect them like the photos. The default model
 * contains one mean per combination, which is an individual's projection if the combination has only one person.
 */
public interface AttributesPowerset extends Predictor {
    /** {@return a trainer with the default settings} */
    static PowersetTrainer trainer() {
        return PowersetTrainer.DEFAULT;
    }

    /** {@return the codecs of all built-in types, which are {@link Codecs#installed()}} */
    static Codecs codecs() {
        return Codecs.installed();
    }

    /** {@return the attribute names, in the order of the training data} */
    List<String> attributes();

    /**
     * {@return the number of training faces per value of an attribute, sorted by value}
     *
     * @param attribute one of {@link #attributes()}
     * @throws IllegalArgumentException if {@code attribute} is unknown
     */
    SortedMap<String, Integer> counts(String attribute);

    /**
     * Computes the posterior over the combinations. It is calibrated on held-out people, and its prior is the
     * combinations' training frequencies.
     *
     * @param features a feature vector in {@link #space()}
     * @return the joint posterior
     * @throws IllegalArgumentException if {@code features} is in a different feature space
     */
    Posterior predict(FeatureVector features);

    /**
     * {@return a classifier of one attribute, backed by this model}
     *
     * @param attribute one of {@link #attributes()}
     * @throws IllegalArgumentException if {@code attribute} is unknown
     */
    default AttributeClassifier classifier(String attribute) {
        return new AttributeClassifier(this, attribute, Prior.FREQUENCY);
    }
}
