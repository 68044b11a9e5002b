package dev.mien.classifiers.verify;

import dev.mien.core.math.Kernels;
import dev.mien.core.math.LinearMap;
import dev.mien.core.math.Pca;
import dev.mien.core.math.SparseVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Within-class covariance normalization (WCCN; Hatch, Kajarekar and Stolcke, 2006). After a PCA, each direction is
 * divided by its within-person standard deviation, which reduces the influence of pose, lighting and expression. It is
 * not thread-safe.
 */
final class WccnTransform {
    /**
     * A hyperparameter combination.
     *
     * @param componentFraction the fraction of the principal components to retain
     * @param shrinkage the weight of the mean variance in each regularized variance; 1 disables whitening
     */
    record Setting(double componentFraction, double shrinkage) {}

    static final List<Setting> SETTINGS = Stream.of(0.25, 0.5, 1.0)
            .flatMap(componentFraction ->
                    Stream.of(1.0, 0.5, 0.1).map(shrinkage -> new Setting(componentFraction, shrinkage)))
            .toList();

    private final LinearMap projection;
    private final List<float[]> deviations = new ArrayList<>();
    private final Map<Integer, Pca> withinClassPcas = new HashMap<>();

    /** Fits the PCA on rows grouped by person. At least one person must have two or more rows. */
    WccnTransform(Collection<List<float[]>> people, int componentCount) {
        projection = Pca.fit(people.stream().flatMap(List::stream).toList(), componentCount)
                .projection();
        for (List<float[]> rows : people) {
            if (rows.size() > 1) {
                addDeviations(
                        projection.applyAll(rows.stream().map(SparseVector::of).toList()));
            }
        }
    }

    private void addDeviations(float[][] rows) {
        for (int i = 0; i < projection.outputCount(); i++) {
            float mean = 0;
            for (float[] row : rows) {
                mean += row[i] / rows.length;
            }
            for (float[] row : rows) {
                row[i] -= mean;
            }
        }
        deviations.addAll(Arrays.asList(rows));
    }

    /** Returns the map from an input row to its principal components. */
    LinearMap projection() {
        return projection;
    }

    /** Creates the map from the principal components to the whitened embedding. */
    LinearMap createWhiteningMap(Setting setting) {
        int retainedCount = (int) Math.ceil(setting.componentFraction * projection.outputCount());
        Pca withinClassPca = withinClassPcas.computeIfAbsent(
                retainedCount,
                count -> Pca.fit(
                        deviations.stream()
                                .map(row -> Arrays.copyOf(row, count))
                                .toList(),
                        count));
        double[] variances = withinClassPca.variances();
        double mean = Arrays.stream(variances).average().orElseThrow();
        float[][] axes = withinClassPca.components();
        LinearMap.Builder builder = LinearMap.builder(projection.outputCount(), retainedCount);
        for (int k = 0; k < retainedCount; k++) {
            double relativeVariance = mean > 0 ? setting.shrinkage + (1 - setting.shrinkage) * variances[k] / mean : 1;
            Kernels.get()
                    .scaleAndCap(
                            axes[k],
                            0,
                            retainedCount,
                            (float) (1 / Math.sqrt(relativeVariance)),
                            Float.POSITIVE_INFINITY);
            builder.output(k, Arrays.copyOf(axes[k], projection.outputCount()), 0);
        }
        return builder.build();
    }
}
