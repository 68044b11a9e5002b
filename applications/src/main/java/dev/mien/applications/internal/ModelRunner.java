package dev.mien.applications.internal;

import dev.mien.classifiers.Classifier;
import dev.mien.classifiers.Predictor;
import dev.mien.classifiers.Regressor;
import dev.mien.classifiers.powerset.AttributesPowerset;
import dev.mien.classifiers.powerset.Posterior;
import dev.mien.core.Estimate;
import dev.mien.core.FeatureVector;
import dev.mien.core.Ranking;
import dev.mien.core.internal.Preconditions;
import dev.mien.features.FacePipeline;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Runs several models on the cached features of a face. Immutable and thread-safe. */
public final class ModelRunner {
    /** The runner with no models. */
    public static final ModelRunner EMPTY = new ModelRunner(List.of());

    /** The predictions for one face, by attribute name. The maps are mutable and belong to the caller. */
    public record Predictions(Map<String, Ranking> rankings, Map<String, Estimate> estimates) {}

    /** A model, with the names of the attributes that {@code action} adds to the predictions. */
    private record Step(
            FacePipeline pipeline,
            List<String> attributes,
            boolean numeric,
            BiConsumer<FeatureVector, Predictions> action) {}

    private final List<Step> steps;

    private ModelRunner(List<Step> steps) {
        this.steps = steps;
    }

    /**
     * Returns a copy with one more model. A classifier or a regressor predicts the attribute {@code name}. A powerset
     * predicts its attribute {@code name} if it has one, and otherwise each of its attributes as
     * {@code name_attribute}.
     *
     * @throws IllegalArgumentException if {@code predictor} is of any other type, such as a verifier, or an attribute
     *     name is already in use
     */
    public ModelRunner with(String name, FacePipeline pipeline, Predictor predictor) {
        checkSupported(name, predictor);
        Step step = createStep(name, pipeline, predictor);
        List<String> existing = attributes();
        step.attributes.forEach(attribute -> Preconditions.checkArgument(
                !existing.contains(attribute), "Two models predict the attribute \"%s\". Rename one", attribute));
        return new ModelRunner(Stream.concat(steps.stream(), Stream.of(step)).toList());
    }

    /** Throws an {@link IllegalArgumentException} unless {@code predictor} predicts attributes of a single face. */
    public static void checkSupported(String name, Predictor predictor) {
        Preconditions.checkArgument(
                predictor instanceof Classifier
                        || predictor instanceof Regressor
                        || predictor instanceof AttributesPowerset,
                "The model for attribute \"%s\" is a %s; expected a classifier, a regressor or a powerset",
                name,
                predictor.getClass().getSimpleName());
    }

    private static Step createStep(String name, FacePipeline pipeline, Predictor predictor) {
        if (predictor instanceof Classifier classifier) {
            return new Step(
                    pipeline,
                    List.of(name),
                    false,
                    (features, output) -> output.rankings.put(name, classifier.rank(features)));
        }
        if (predictor instanceof Regressor regressor) {
            return new Step(
                    pipeline,
                    List.of(name),
                    true,
                    (features, output) -> output.estimates.put(name, regressor.estimate(features)));
        }
        return createPowersetStep(name, pipeline, (AttributesPowerset) predictor);
    }

    private static Step createPowersetStep(String name, FacePipeline pipeline, AttributesPowerset powerset) {
        Map<String, String> attributeByOutputName = new LinkedHashMap<>();
        if (powerset.attributes().contains(name)) {
            attributeByOutputName.put(name, name);
        } else {
            powerset.attributes().forEach(attribute -> attributeByOutputName.put(name + "_" + attribute, attribute));
        }
        return new Step(pipeline, List.copyOf(attributeByOutputName.keySet()), false, (features, output) -> {
            Posterior posterior = powerset.predict(features);
            attributeByOutputName.forEach(
                    (outputName, attribute) -> output.rankings.put(outputName, posterior.of(attribute)));
        });
    }

    /** Returns the names of all predicted attributes, in insertion order. */
    public List<String> attributes() {
        return steps.stream().flatMap(step -> step.attributes.stream()).toList();
    }

    /** Returns the names of the attributes that are predicted as rankings, sorted. */
    public List<String> categoricalAttributes() {
        return findAttributes(false);
    }

    /** Returns the names of the attributes that are predicted as estimates, sorted. */
    public List<String> numericAttributes() {
        return findAttributes(true);
    }

    private List<String> findAttributes(boolean numeric) {
        return steps.stream()
                .filter(step -> step.numeric == numeric)
                .flatMap(step -> step.attributes.stream())
                .sorted()
                .toList();
    }

    /** Runs every model. */
    public Predictions run(FeatureCache features) {
        return runSteps(steps, features);
    }

    /** Runs the models for which the face {@linkplain FeatureCache#isLocated is located}. */
    public Predictions runIfLocated(FeatureCache features) {
        return runSteps(
                steps.stream().filter(step -> features.isLocated(step.pipeline)).toList(), features);
    }

    private static Predictions runSteps(List<Step> steps, FeatureCache features) {
        Predictions predictions = new Predictions(new HashMap<>(), new HashMap<>());
        steps.forEach(step -> step.action.accept(features.getOrExtract(step.pipeline), predictions));
        return predictions;
    }
}
