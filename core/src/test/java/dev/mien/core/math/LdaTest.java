package dev.mien.core.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mien.testing.RandomArrays;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class LdaTest {
    static final List<Lda.Row> ROWS = List.of(
            createRow(0, 1, 2, 0),
            createRow(0, 2, 3, 1),
            createRow(0, 3, 3, -1),
            createRow(0, 2, 1, 2),
            createRow(1, 6, 5, 1),
            createRow(1, 5, 7, 0),
            createRow(1, 7, 8, 3),
            createRow(2, 1, 7, 5),
            createRow(2, 2, 9, 4),
            createRow(2, 0, 8, 8),
            createRow(2, 3, 6, 6),
            createRow(2, 1, 9, 7));

    /** The expected values are from {@code scipy.linalg.eigh(between, within)}. */
    @Test
    void generalizedEigenproblemMatchesScipy() {
        Lda lda = Lda.fit(ROWS, 3);

        assertThat(lda.separations()).containsExactly(new double[] {6.24362983, 3.89132381}, within(1e-4));
        assertSameUpToSign(lda.directions()[0], 0.0297483f, 0.6104764f, 0.44292168f);
        assertSameUpToSign(lda.directions()[1], 0.91748941f, 0.22804351f, -0.12404845f);
        assertThat(lda.projection().apply(SparseVector.of(4, 0, 6)))
                .containsExactly(lda.project(new float[] {4, 0, 6}), within(1e-5f));
    }

    @Test
    void shrinkageMatchesScipy() {
        Lda lda = Lda.fit(ROWS, 3).shrunk(0.9).shrunk(0.3);

        assertThat(lda.separations()).containsExactly(new double[] {6.46044973, 3.44460983}, within(1e-4));
        assertSameUpToSign(lda.directions()[0], -0.05563244f, 0.57993341f, 0.47823381f);
        assertSameUpToSign(lda.directions()[1], 0.8265483f, 0.29218972f, -0.13379816f);
    }

    @Property(seed = "1", tries = 30)
    void projectedClassesHaveUnitCovarianceAndUncorrelatedMeans(
            @ForAll @IntRange(min = 1, max = 12) int dimension,
            @ForAll @IntRange(min = 2, max = 9) int classCount,
            @ForAll @IntRange(min = 60, max = 600) int rowCount,
            @ForAll long seed) {
        Random random = new Random(seed);
        float[][] means = RandomArrays.generateRows(classCount, dimension, random);
        List<Lda.Row> rows = IntStream.range(0, rowCount)
                .mapToObj(n -> {
                    int label = n < classCount ? n : random.nextInt(classCount);
                    float[] values = RandomArrays.generateGaussian(dimension, random);
                    for (int i = 0; i < dimension; i++) {
                        values[i] = 50 + means[label][i] + (1 + i) * values[i] + (i > 0 ? values[i - 1] / 2 : 0);
                    }
                    return new Lda.Row(values, label);
                })
                .toList();

        Lda lda = Lda.fit(rows, classCount);

        assertThat(lda.dimensions()).isEqualTo(Math.min(dimension, classCount - 1));
        double[][] withinCovariance = new double[lda.dimensions()][lda.dimensions()];
        double[][] betweenCovariance = new double[lda.dimensions()][lda.dimensions()];
        for (Lda.Row row : rows) {
            float[] projected = lda.project(row.values());
            float[] centroid = lda.centre(row.label()).orElseThrow();
            for (int i = 0; i < projected.length; i++) {
                for (int j = 0; j < projected.length; j++) {
                    withinCovariance[i][j] +=
                            (projected[i] - centroid[i]) * (projected[j] - centroid[j]) / (rowCount - classCount);
                    betweenCovariance[i][j] += centroid[i] * centroid[j] / rowCount;
                }
            }
        }
        for (int i = 0; i < withinCovariance.length; i++) {
            for (int j = 0; j < withinCovariance.length; j++) {
                assertThat(withinCovariance[i][j]).isCloseTo(i == j ? 1 : 0, within(1e-3));
                assertThat(betweenCovariance[i][j]).isCloseTo(i == j ? lda.separations()[i] : 0, within(1e-3));
            }
        }
    }

    @Test
    void emptyClassDoesNotAffectDirections() {
        Lda withEmptyClasses = Lda.fit(
                ROWS.stream()
                        .map(row -> new Lda.Row(row.values(), 2 * row.label()))
                        .toList(),
                6);

        assertThat(withEmptyClasses.directions()).isDeepEqualTo(Lda.fit(ROWS, 3).directions());
        assertThat(withEmptyClasses.centre(1)).isEmpty();
        assertThat(withEmptyClasses.count(4)).isEqualTo(5);
    }

    @Test
    void discriminativeZeroVarianceDirectionRanksFirst() {
        Lda lda = Lda.fit(
                List.of(createRow(0, 0, 0, 7), createRow(0, 4, 0, 7), createRow(1, 1, 1, 7), createRow(1, 6, 1, 7)), 2);

        float[] direction = lda.directions()[0];
        assertThat(Math.abs(direction[1]) / Math.sqrt(RandomArrays.dot(direction, direction)))
                .isCloseTo(1, within(1e-6));
    }

    @Test
    void singletonClassesPreserveDistanceRatios() {
        Lda lda = Lda.fit(List.of(createRow(0, 0, 0, 1), createRow(1, 3, 0, 1), createRow(2, 0, 4, 1)), 3);

        assertThat(computeCentroidDistance(lda, 0, 2) / computeCentroidDistance(lda, 0, 1))
                .isCloseTo(4 / 3.0, within(1e-4));
        assertThat(computeCentroidDistance(lda, 1, 2) / computeCentroidDistance(lda, 0, 1))
                .isCloseTo(5 / 3.0, within(1e-4));
    }

    @Test
    void identicalRowsHaveZeroSeparation() {
        Lda lda = Lda.fit(List.of(createRow(0, 2, 2), createRow(0, 2, 2), createRow(1, 2, 2)), 2);

        assertThat(lda.separations()).containsExactly(0);
        assertThat(lda.project(new float[] {5, 1})[0]).isFinite();
    }

    @Test
    void rejectsInvalidRows() {
        assertThatThrownBy(() -> Lda.fit(List.of(createRow(0, 1), createRow(0, 2)), 2))
                .hasMessageContaining("two classes");
        assertThatThrownBy(() -> Lda.fit(ROWS, 2)).hasMessageContaining("label is 2");
        assertThatThrownBy(() -> Lda.fit(List.of(createRow(0, 1), createRow(1, 2, 3)), 2))
                .hasMessageContaining("2 values");
        assertThatThrownBy(() -> Lda.fit(List.of(createRow(0, 1), createRow(1, Float.NaN)), 2))
                .hasMessageContaining("finite");
        assertThatThrownBy(() -> Lda.fit(List.of(createRow(0, new float[5000]), createRow(1, new float[5000])), 2))
                .hasMessageContaining("PCA");
    }

    @Test
    void toStringShowsInputAndOutputDimensions() {
        assertThat(Lda.fit(ROWS, 3)).hasToString("Lda[3 -> 2]");
    }

    static void assertSameUpToSign(float[] actual, float... expected) {
        float sign = (float) Math.signum(RandomArrays.dot(actual, expected));
        for (int i = 0; i < expected.length; i++) {
            assertThat(sign * actual[i]).as(Arrays.toString(actual)).isCloseTo(expected[i], within(1e-4f));
        }
    }

    private static double computeCentroidDistance(Lda lda, int first, int second) {
        float[] a = lda.centre(first).orElseThrow();
        float[] b = lda.centre(second).orElseThrow();
        return Math.hypot(a[0] - b[0], a[1] - b[1]);
    }

    private static Lda.Row createRow(int label, float... values) {
        return new Lda.Row(values, label);
    }
}
