package dev.mien.classifiers.internal.decomposition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mien.testing.RandomArrays;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CcaTest {
    @Test
    void correlationsMatchScipyWithLargeMean() {
        List<float[]> rows = IntStream.range(0, 300)
                .mapToObj(i -> {
                    float[] row = new float[5];
                    IntStream.range(0, 3).forEach(j -> row[j] = (float) Math.sin(i * (j + 1) * 0.7 + j));
                    IntStream.range(0, 2)
                            .forEach(j -> row[3 + j] =
                                    (float) (2000 + Math.cos(i * 1.3 + j * i * 0.2) + 0.5 * row[j] + 0.3 * row[j + 1]));
                    return row;
                })
                .toList();

        // Expected values: the cosines of scipy.linalg.subspace_angles between the centered columns.
        assertThat(Cca.fit(CovarianceAccumulator.of(rows), 3).stream()
                        .mapToDouble(Cca.CanonicalPair::correlation)
                        .toArray())
                .containsExactly(new double[] {0.55529, 0.38820}, within(1e-4));
    }

    @Property(seed = "1", tries = 20)
    void canonicalVariatesHaveUnitVarianceOnRankDeficientData(@ForAll long seed) {
        List<float[]> rows = List.of(RandomArrays.generateRows(100, 6, new Random(seed)));
        rows.forEach(row -> {
            row[3] = 2 * row[0];
            row[4] += row[1];
        });

        for (Cca.CanonicalPair pair : Cca.fit(CovarianceAccumulator.of(rows), 4)) {
            CovarianceAccumulator variates = CovarianceAccumulator.of(rows.stream()
                    .map(row -> new float[] {project(pair.x(), row, 0), project(pair.y(), row, 4), row[1]})
                    .toList());
            assertThat(new double[] {
                        variates.covariance(0, 0),
                        variates.covariance(1, 1),
                        variates.covariance(0, 1),
                        variates.covariance(0, 2)
                    })
                    .containsExactly(new double[] {1, 1, pair.correlation(), pair.loadings()[1]}, within(1e-3));
        }
    }

    @Property(seed = "1", tries = 10)
    void groupFitMatchesFitOnIndicatorVariables(@ForAll long seed) {
        float[][] x = RandomArrays.generateRows(90, 4, new Random(seed));
        float[][] means = new float[3][4];
        double[] sizes = {10, 30, 50};
        CovarianceAccumulator joint = new CovarianceAccumulator(7);
        for (int i = 0; i < x.length; i++) {
            int group = i < 10 ? 0 : i < 40 ? 1 : 2;
            x[i][group] += 1;
            float[] row = Arrays.copyOf(x[i], 7);
            row[4 + group] = 1;
            joint.add(row);
            IntStream.range(0, 4).forEach(j -> means[group][j] += (float) (row[j] / sizes[group]));
        }

        assertThat(Cca.fitToGroups(CovarianceAccumulator.of(List.of(x)), sizes, List.of(means)).stream()
                        .mapToDouble(Cca.CanonicalPair::correlation)
                        .toArray())
                .containsExactly(
                        Cca.fit(joint, 4).stream()
                                .mapToDouble(Cca.CanonicalPair::correlation)
                                .toArray(),
                        within(1e-4));
    }

    @Test
    void constantVariablesYieldNoPairs() {
        assertThat(Cca.fit(CovarianceAccumulator.of(List.of(new float[] {1, 5}, new float[] {2, 5})), 1))
                .isEmpty();
        assertThat(Cca.fit(CovarianceAccumulator.of(List.of(new float[] {5, 1}, new float[] {5, 2})), 1))
                .isEmpty();
    }

    private static float project(double[] weights, float[] row, int offset) {
        return (float) IntStream.range(0, weights.length)
                .mapToDouble(i -> weights[i] * row[offset + i])
                .sum();
    }
}
