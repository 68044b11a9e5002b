package dev.mien.classifiers.powerset;

import dev.mien.classifiers.Attribute;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Sample;
import dev.mien.core.internal.Preconditions;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * An immutable dataset of faces in one feature space, each with a value for every attribute. The first attribute is the
 * faces' label.
 */
public final class AttributedFeatures {
    private final LabelledFeatures faces;
    private final Map<String, List<String>> columns;

    private AttributedFeatures(LabelledFeatures faces, Map<String, List<String>> columns) {
        this.faces = faces;
        this.columns = columns;
    }

    /**
     * {@return a dataset with one attribute, whose values are the faces' labels}
     *
     * @param attribute the attribute's name
     * @param faces the labeled faces
     */
    public static AttributedFeatures of(String attribute, LabelledFeatures faces) {
        return new AttributedFeatures(faces, Map.of())
                .with(attribute, faces.samples().stream().map(Sample::label).toList());
    }

    /**
     * {@return a copy with an additional attribute}
     *
     * @param attribute the attribute's name
     * @param values one value per face, in sample order
     * @throws IllegalArgumentException if the name is already in use, or {@code values.size()} differs from
     *     {@link #size()}
     */
    public AttributedFeatures with(String attribute, List<String> values) {
        Preconditions.checkArgument(
                !columns.containsKey(attribute),
                "Duplicate attribute \"%s\"; the dataset already has %s",
                attribute,
                attributes());
        Preconditions.checkArgument(
                values.size() == size(),
                "Attribute \"%s\" has %d values; expected faceCount = %d",
                attribute,
                values.size(),
                size());
        Map<String, List<String>> extended = new LinkedHashMap<>(columns);
        extended.put(attribute, List.copyOf(values));
        return new AttributedFeatures(faces, extended);
    }

    /**
     * {@return a copy with an additional attribute}
     *
     * @param attribute supplies the name and the values; an empty value becomes {@code "unknown"}
     * @throws IllegalArgumentException if the name is already in use
     */
    public AttributedFeatures with(Attribute attribute) {
        return with(
                attribute.name(),
                faces.samples().stream()
                        .map(attribute::of)
                        .map(value -> value.isEmpty() ? "unknown" : value)
                        .toList());
    }

    /** {@return the faces, labeled with the first attribute} */
    public LabelledFeatures faces() {
        return faces;
    }

    /** {@return the number of faces} */
    public int size() {
        return faces.size();
    }

    /** {@return the attribute names, in insertion order} */
    public List<String> attributes() {
        return List.copyOf(columns.keySet());
    }

    /**
     * {@return each face's value of an attribute, in sample order}
     *
     * @param attribute one of {@link #attributes()}
     * @throws IllegalArgumentException if {@code attribute} is unknown
     */
    public List<String> values(String attribute) {
        return List.copyOf(columns.values()).get(CombinationIndex.indexOf(attribute, attributes()));
    }

    /**
     * {@return the subset of faces whose index matches a predicate}
     *
     * @param indexFilter a stateless test of each face index
     * @throws IllegalArgumentException if no index matches
     */
    public AttributedFeatures select(IntPredicate indexFilter) {
        return createSubset(
                faces.select(indexFilter),
                IntStream.range(0, size()).filter(indexFilter).toArray());
    }

    @Override
    public String toString() {
        return "AttributedFeatures[faces=" + size() + ", attributes=" + attributes() + "]";
    }

    private AttributedFeatures createSubset(LabelledFeatures selectedFaces, int[] indices) {
        List<String> attributes = attributes();
        AttributedFeatures result = of(attributes.get(0), selectedFaces);
        for (String attribute : attributes.subList(1, attributes.size())) {
            List<String> values = values(attribute);
            result = result.with(
                    attribute, Arrays.stream(indices).mapToObj(values::get).toList());
        }
        return result;
    }
}
