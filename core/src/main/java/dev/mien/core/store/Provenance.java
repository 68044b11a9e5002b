package dev.mien.core.store;

import dev.mien.core.internal.BuildInfo;
import dev.mien.core.internal.Preconditions;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The training metadata of a model. It contains no paths or file names.
 *
 * @param libraryVersion the version of Mien that trained the model
 * @param parameters the trainer's hyperparameters, including its seed
 * @param classCounts the number of training faces per label; empty for a model without labels
 * @param dataTerms the license terms of the training data, as stated by the trainer's caller; may be empty
 */
public record Provenance(
        String libraryVersion, Map<String, String> parameters, Map<String, Integer> classCounts, String dataTerms) {

    /** The model file codec. */
    public static final Codec<Provenance> CODEC = Codec.of(
            "provenance",
            Provenance.class,
            (provenance, out) -> out.text("library", provenance.libraryVersion)
                    .texts("parameters", provenance.parameters.keySet())
                    .texts("values", provenance.parameters.values())
                    .texts("classes", provenance.classCounts.keySet())
                    .ints(
                            "counts",
                            provenance.classCounts.values().stream()
                                    .mapToInt(n -> n)
                                    .toArray())
                    .text("terms", provenance.dataTerms),
            in -> new Provenance(
                    in.text("library"),
                    zipToMap(in.texts("parameters"), in.texts("values")),
                    zipToMap(
                            in.texts("classes"),
                            Arrays.stream(in.ints("counts")).boxed().toList()),
                    in.text("terms")));

    /** Copies the maps into unmodifiable maps that are sorted by key. */
    public Provenance {
        parameters = Collections.unmodifiableMap(new TreeMap<>(parameters));
        classCounts = Collections.unmodifiableMap(new TreeMap<>(classCounts));
    }

    /**
     * Creates the provenance of a model trained by the running version of Mien.
     *
     * @param parameters the hyperparameters, which are converted with {@link String#valueOf(Object)}
     * @param classCounts the number of training faces per label
     * @param dataTerms the license terms of the training data; may be empty
     * @return the provenance
     */
    public static Provenance of(Map<String, ?> parameters, Map<String, Integer> classCounts, String dataTerms) {
        Map<String, String> parameterStrings = new TreeMap<>();
        parameters.forEach((name, value) -> parameterStrings.put(name, String.valueOf(value)));
        return new Provenance(BuildInfo.version(), parameterStrings, classCounts, dataTerms);
    }

    private static <V> Map<String, V> zipToMap(List<String> keys, List<V> values) {
        Preconditions.checkArgument(
                keys.size() == values.size(),
                "keys.size() (%d) must equal values.size() (%d)",
                keys.size(),
                values.size());
        Map<String, V> map = new TreeMap<>();
        for (int i = 0; i < keys.size(); i++) {
            map.put(keys.get(i), values.get(i));
        }
        return map;
    }
}
