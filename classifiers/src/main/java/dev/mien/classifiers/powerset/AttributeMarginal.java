package dev.mien.classifiers.powerset;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** The sorted values of one attribute of a powerset, and the mapping from combinations to value indices. */
final class AttributeMarginal {
    private final SortedMap<String, Integer> counts = new TreeMap<>();
    private final List<String> values;
    private final int[] valueIndices;
    private final double[] priors;
    private final double[] logPriors;

    /** Takes the attribute's value and the training face count of each combination. */
    AttributeMarginal(List<String> column, int[] faceCounts) {
        for (int combination = 0; combination < faceCounts.length; combination++) {
            counts.merge(column.get(combination), faceCounts[combination], Integer::sum);
        }
        this.values = List.copyOf(counts.keySet());
        this.valueIndices = column.stream()
                .mapToInt(value -> Collections.binarySearch(values, value))
                .toArray();
        double total = Arrays.stream(faceCounts).asDoubleStream().sum();
        this.priors =
                counts.values().stream().mapToDouble(count -> count / total).toArray();
        this.logPriors = Arrays.stream(priors).map(Math::log).toArray();
    }

    int size() {
        return values.size();
    }

    List<String> values() {
        return values;
    }

    /** Returns the number of training faces per value. */
    SortedMap<String, Integer> counts() {
        return Collections.unmodifiableSortedMap(counts);
    }

    /** Returns each value's relative frequency in the training set. */
    double[] priors() {
        return priors.clone();
    }

    int getValueIndex(int combination) {
        return valueIndices[combination];
    }

    /** Sums the combinations' probabilities per value by log-sum-exp, so that underflow does not create ties. */
    double[] marginalize(double[] logits) {
        double[] maxLogits = new double[size()];
        Arrays.fill(maxLogits, ClassScorer.ABSENT);
        for (int i = 0; i < logits.length; i++) {
            maxLogits[valueIndices[i]] = Math.max(maxLogits[valueIndices[i]], logits[i]);
        }
        double[] sums = new double[size()];
        for (int i = 0; i < logits.length; i++) {
            sums[valueIndices[i]] +=
                    logits[i] == ClassScorer.ABSENT ? 0 : Math.exp(logits[i] - maxLogits[valueIndices[i]]);
        }
        Arrays.setAll(sums, value -> maxLogits[value] + Math.log(sums[value]));
        return sums;
    }

    /** Converts marginal logits to those under a uniform prior. */
    double[] subtractLogPriors(double[] sums) {
        double[] logits = new double[size()];
        Arrays.setAll(logits, value -> sums[value] - logPriors[value]);
        return logits;
    }
}
