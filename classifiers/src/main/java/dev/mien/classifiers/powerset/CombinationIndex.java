package dev.mien.classifiers.powerset;

import dev.mien.core.internal.Preconditions;
import dev.mien.core.store.Codec;
import dev.mien.core.store.Section;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The classes of a powerset: the value combinations observed in training, indexed in lexicographic order. */
final class CombinationIndex {
    static final Codec<CombinationIndex> CODEC = Codec.of(
            "powerset-combinations",
            CombinationIndex.class,
            (index, out) -> out.texts("attributes", index.names)
                    .texts("values", index.values.stream().flatMap(List::stream).toList())
                    .ints("counts", index.counts),
            CombinationIndex::read);

    private static final Comparator<List<String>> LEXICOGRAPHIC_ORDER =
            (a, b) -> Arrays.compare(a.toArray(String[]::new), b.toArray(String[]::new));

    private final List<String> names;
    private final List<List<String>> values;
    private final int[] counts;
    private final List<AttributeMarginal> marginals;

    private CombinationIndex(List<String> names, List<List<String>> values, int[] counts) {
        this.names = names;
        this.values = values;
        this.counts = counts;
        this.marginals = IntStream.range(0, names.size())
                .mapToObj(i -> new AttributeMarginal(
                        values.stream().map(row -> row.get(i)).toList(), counts))
                .toList();
    }

    static CombinationIndex of(AttributedFeatures data) {
        SortedMap<List<String>, Integer> counts = new TreeMap<>(LEXICOGRAPHIC_ORDER);
        listRows(data).forEach(row -> counts.merge(row, 1, Integer::sum));
        return new CombinationIndex(
                data.attributes(),
                List.copyOf(counts.keySet()),
                counts.values().stream().mapToInt(n -> n).toArray());
    }

    /** Returns the index of {@code attribute}, or throws an {@link IllegalArgumentException} if it is unknown. */
    static int indexOf(String attribute, List<String> attributes) {
        int index = attributes.indexOf(attribute);
        Preconditions.checkArgument(index >= 0, "Unknown attribute \"%s\"; expected one of %s", attribute, attributes);
        return index;
    }

    /** Returns each face's class index. {@code data} must be the dataset from which this index was built. */
    int[] findClassIndices(AttributedFeatures data) {
        return listRows(data).stream()
                .mapToInt(row -> Collections.binarySearch(values, row, LEXICOGRAPHIC_ORDER))
                .toArray();
    }

    int size() {
        return counts.length;
    }

    /** Returns the attribute names. */
    List<String> names() {
        return names;
    }

    List<AttributeMarginal> marginals() {
        return marginals;
    }

    AttributeMarginal getMarginal(String name) {
        return marginals.get(indexOf(name, names));
    }

    /** Returns one combination's values by attribute name, in attribute order. */
    Map<String, String> getValues(int combination) {
        Map<String, String> valuesByAttribute = new LinkedHashMap<>();
        for (int i = 0; i < names.size(); i++) {
            valuesByAttribute.put(names.get(i), values.get(combination).get(i));
        }
        return valuesByAttribute;
    }

    /** Returns each combination's relative frequency in the training set. */
    double[] computePriors() {
        double total = Arrays.stream(counts).asDoubleStream().sum();
        return Arrays.stream(counts).mapToDouble(count -> count / total).toArray();
    }

    /** Returns the number of training faces per combination, keyed by display name. */
    SortedMap<String, Integer> computeCountsByName() {
        return new AttributeMarginal(
                        values.stream().map(row -> String.join(" & ", row)).toList(), counts)
                .counts();
    }

    private static List<List<String>> listRows(AttributedFeatures data) {
        List<List<String>> columns =
                data.attributes().stream().map(data::values).toList();
        return IntStream.range(0, data.size())
                .mapToObj(faceIndex ->
                        columns.stream().map(column -> column.get(faceIndex)).toList())
                .toList();
    }

    private static CombinationIndex read(Section in) {
        List<String> attributes = in.texts("attributes");
        List<String> cells = in.texts("values");
        int[] counts = in.ints("counts");
        int attributeCount = attributes.size();
        Preconditions.checkArgument(
                attributeCount > 0 && Set.copyOf(attributes).size() == attributeCount,
                "attributes is %s; expected one or more distinct names",
                attributes);
        Preconditions.checkArgument(
                cells.size() == (long) attributeCount * counts.length,
                "values has %d elements; expected %d attributes for each of %d combinations",
                cells.size(),
                attributeCount,
                counts.length);
        Arrays.stream(counts).forEach(count -> Preconditions.checkAtLeast("An element of counts", count, 1));
        long faceCount = Arrays.stream(counts).asLongStream().sum();
        Preconditions.checkArgument(
                faceCount <= Integer.MAX_VALUE,
                "The sum of counts is %d; expected at most %d",
                faceCount,
                Integer.MAX_VALUE);
        return new CombinationIndex(
                attributes,
                IntStream.range(0, counts.length)
                        .mapToObj(i -> cells.subList(i * attributeCount, (i + 1) * attributeCount))
                        .toList(),
                counts);
    }
}
