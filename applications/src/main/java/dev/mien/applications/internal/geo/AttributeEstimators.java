package dev.mien.applications.internal.geo;

import dev.mien.applications.FaceModel;
import dev.mien.applications.internal.FeatureCache;
import dev.mien.applications.internal.ModelRunner;
import dev.mien.core.image.Face;
import dev.mien.core.internal.Preconditions;
import dev.mien.features.photo.Photo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/** The models and functions that estimate attributes for each accepted face. Immutable and thread-safe. */
public final class AttributeEstimators {
    /** The instance that estimates no attribute. */
    public static final AttributeEstimators EMPTY = new AttributeEstimators(List.of(), ModelRunner.EMPTY, Map.of());

    private final List<String> names;
    private final ModelRunner runner;
    private final Map<String, BiFunction<Photo, Face, Optional<String>>> functions;

    private AttributeEstimators(
            List<String> names, ModelRunner runner, Map<String, BiFunction<Photo, Face, Optional<String>>> functions) {
        this.names = names;
        this.runner = runner;
        this.functions = functions;
    }

    /** Returns a copy with one more model. A powerset may add several attributes: see {@link ModelRunner#with}. */
    public AttributeEstimators withModel(String name, FaceModel model) {
        checkName(name, names);
        ModelRunner extended = runner.with(name, model.pipeline(), model.predictor());
        List<String> outputs = extended.attributes();
        return new AttributeEstimators(
                appendNames(outputs.subList(runner.attributes().size(), outputs.size())), extended, functions);
    }

    /** Returns a copy with one more function, which must be thread-safe. */
    public AttributeEstimators withFunction(String name, BiFunction<Photo, Face, Optional<String>> function) {
        Map<String, BiFunction<Photo, Face, Optional<String>>> extended = new LinkedHashMap<>(functions);
        extended.put(name, function);
        return new AttributeEstimators(appendNames(List.of(name)), runner, extended);
    }

    /** Returns the names of the estimated attributes, in insertion order. */
    public List<String> names() {
        return names;
    }

    /** Rejects an estimated attribute that has the name of one of the input's attribute or region columns. */
    public void checkDisjointFrom(List<String> attributeColumns, List<String> regionColumns) {
        names.forEach(name -> Preconditions.checkArgument(
                !attributeColumns.contains(name) && !regionColumns.contains(name),
                "\"%s\" is both a column and an estimated attribute. Rename one",
                name));
    }

    /** Returns each available estimate as text: a classifier's top label, or a regressor's value as a float. */
    Map<String, String> estimateAttributes(Photo photo, Face face, FeatureCache features) {
        Map<String, String> values = new HashMap<>();
        ModelRunner.Predictions predictions = runner.runIfLocated(features);
        predictions
                .rankings()
                .forEach((name, ranking) -> values.put(name, ranking.best().label()));
        predictions.estimates().forEach((name, estimate) -> values.put(name, Float.toString((float) estimate.value())));
        functions.forEach((name, function) -> function.apply(photo, face).ifPresent(value -> values.put(name, value)));
        return values;
    }

    private List<String> appendNames(List<String> additions) {
        List<String> extended = new ArrayList<>(names);
        for (String name : additions) {
            checkName(name, extended);
            extended.add(name);
        }
        return List.copyOf(extended);
    }

    private static void checkName(String name, List<String> existingNames) {
        Preconditions.checkArgument(
                !name.isBlank() && !existingNames.contains(name),
                "name is \"%s\", but must be non-blank and distinct from the attribute names %s",
                name,
                existingNames);
    }
}
