package dev.mien.applications.geo.attributes;

import dev.mien.applications.geo.chance.Chance;
import dev.mien.applications.geo.faces.GeoFace;
import dev.mien.applications.internal.dataset.LabelNormalizer;
import dev.mien.applications.internal.dataset.NumberParser;
import dev.mien.applications.internal.geo.math.DistinctSampler;
import dev.mien.applications.internal.geo.math.LazyLists;
import dev.mien.classifiers.internal.decomposition.CovarianceAccumulator;
import dev.mien.core.internal.Preconditions;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The vector encoding of an attribute column: a scalar if it is numeric, and one-hot if it is categorical. Values below
 * the minimum face count are merged into {@link #OTHER}, so that they are never disclosed. Immutable.
 */
@SuppressWarnings("serial") // The collections are serializable JDK types.
public final class GeoAttribute implements Serializable {
    /** The category into which all rare values are merged. */
    public static final String OTHER = "(other)";

    private static final long serialVersionUID = 1;
    private static final int MAX_CATEGORY_COUNT = 50;

    private final String name;
    private final List<String> values;
    private final Map<String, float[]> oneHotByValue = new HashMap<>();

    private GeoAttribute(String name, List<String> values) {
        this.name = name;
        this.values = List.copyOf(values);
    }

    /**
     * Creates the encoding of a column. At most the 50 most frequent values become categories.
     *
     * @param name the column name
     * @param counts the number of faces with each value
     * @param minFaceCount the count that a value requires to have its own category
     * @return the encoding
     */
    public static GeoAttribute of(String name, Map<String, Long> counts, int minFaceCount) {
        if (NumberParser.isNumericColumn(List.copyOf(counts.keySet()))) {
            return new GeoAttribute(name, List.of());
        }
        List<String> values = counts.entrySet().stream()
                .filter(value ->
                        value.getValue() >= minFaceCount && !value.getKey().equals(OTHER))
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .limit(MAX_CATEGORY_COUNT)
                .map(Map.Entry::getKey)
                .collect(Collectors.toCollection(ArrayList::new));
        if (values.size() < counts.size() || values.isEmpty()) {
            values.add(OTHER);
        }
        float[][] oneHotVectors = new float[values.size()][values.size()];
        IntStream.range(0, oneHotVectors.length).forEach(value -> oneHotVectors[value][value] = 1);
        GeoAttribute categorical = new GeoAttribute(name, values);
        counts.keySet()
                .forEach(value -> categorical.oneHotByValue.put(
                        value, oneHotVectors[values.indexOf(values.contains(value) ? value : OTHER)]));
        return categorical;
    }

    /** {@return the column name} */
    public String name() {
        return name;
    }

    /** {@return whether the column is numeric, with more than ten distinct values} */
    public boolean isNumeric() {
        return values.isEmpty();
    }

    /** {@return the categories by descending frequency; empty for a numeric attribute} */
    public List<String> values() {
        return values;
    }

    /** {@return the dimension of the vectors that {@link #row} returns} */
    public int length() {
        return Math.max(1, values.size());
    }

    /**
     * Finds a category, ignoring differences in case and spacing.
     *
     * @param value the category name
     * @return its index in {@link #values()} and in the one-hot vectors
     * @throws IllegalArgumentException if there is no such category
     */
    public int indexOf(String value) {
        int index = values.contains(value)
                ? values.indexOf(value)
                : values.stream().map(LabelNormalizer::toKey).toList().indexOf(LabelNormalizer.toKey(value));
        Preconditions.checkArgument(
                index >= 0,
                "Attribute %s has no value \"%s\" with the minimum face count; %s",
                name,
                value,
                isNumeric() ? "it is numeric" : "expected one of " + values);
        return index;
    }

    /**
     * Encodes a face's value.
     *
     * @param face the face
     * @return a new vector, or empty if the attribute is unknown for {@code face}
     */
    public Optional<float[]> row(GeoFace face) {
        if (isNumeric()) {
            return face.column(name)
                    .map(NumberParser::parse)
                    .filter(OptionalDouble::isPresent)
                    .map(number -> new float[] {(float) number.getAsDouble()});
        }
        return face.column(name).map(oneHotByValue::get).map(float[]::clone);
    }

    @Override
    public String toString() {
        return "GeoAttribute[name=" + name + ", " + (isNumeric() ? "numeric" : "values=" + values) + "]";
    }

    /** Throws an {@link IllegalArgumentException} if the attribute is categorical. */
    void requireNumeric() {
        Preconditions.checkArgument(
                isNumeric(), "Attribute %s has no mean, because it is categorical with the values %s", name, values);
    }

    /**
     * Runs a permutation test of whether the attribute differs between groups, on up to 20,000 faces from distinct
     * photos.
     *
     * @param faces the faces; those for which the attribute is unknown are ignored
     * @param groupFunction returns a face's group, such as its cell
     * @param seed the seed of the sample and the permutations
     * @return the test result
     */
    public Chance testGroupDifference(List<GeoFace> faces, Function<GeoFace, ?> groupFunction, long seed) {
        return new DistinctSampler(seed)
                .testGroupDifference(
                        faces.stream().filter(face -> row(face).isPresent()).toList(),
                        GeoFace::photo,
                        groupFunction,
                        sample -> {
                            List<float[]> vectors = sample.stream()
                                    .map(face -> row(face).orElseThrow())
                                    .toList();
                            return isNumeric() ? standardize(vectors) : vectors;
                        });
    }

    /** Scales by a power of two before whitening, because the square of a large value would overflow a float. */
    private static List<float[]> standardize(List<float[]> scalars) {
        int exponent =
                scalars.stream().mapToInt(row -> Math.getExponent(row[0])).max().orElseThrow();
        return CovarianceAccumulator.whiten(LazyLists.transform(
                scalars, row -> new float[] {Math.scalb(row[0], -exponent)}));
    }
}
