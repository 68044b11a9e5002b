package dev.mien.core.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mien.testing.RandomArrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PcaTest {
    /** Rows at (+-3, +-1) along two known orthonormal directions have variances of exactly 9 and 1. */
    @ParameterizedTest
    @ValueSource(ints = {4, 100, 1500, 3000})
    void recoversKnownDirectionsAtAnyDimension(int dimension) {
        float[] first = new float[dimension];
        float[] second = new float[dimension];
        for (int i = 0; i < dimension; i++) {
            first[i] = (float) (1 / Math.sqrt(dimension));
            second[i] = i % 2 == 0 ? first[i] : -first[i];
        }
        float[] mean = RandomArrays.generateGaussian(dimension, new Random(1));
        List<float[]> rows = IntStream.range(0, 600)
                .mapToObj(n -> {
                    float[] row = mean.clone();
                    SparseVector.of(first).addTo(row, n % 2 == 0 ? 3 : -3);
                    SparseVector.of(second).addTo(row, n % 4 < 2 ? 1 : -1);
                    return row;
                })
                .toList();

        Pca pca = Pca.fit(rows, 3);

        assertThat(pca.variances()).containsExactly(new double[] {9, 1, 0}, within(1e-3));
        assertThat(Math.abs(RandomArrays.dot(pca.components()[0], first))).isCloseTo(1, within(1e-4));
        assertThat(Math.abs(RandomArrays.dot(pca.components()[1], second))).isCloseTo(1, within(1e-4));
        float[] coefficients = pca.projection().apply(SparseVector.of(rows.get(1)));
        assertThat(coefficients).containsExactly(pca.project(rows.get(1)), within(1e-3f));
        assertThat(pca.reconstruction().apply(SparseVector.of(coefficients)))
                .containsExactly(rows.get(1), within(1e-3f));
    }

    /** The expected values are from {@code numpy.linalg.eigh(numpy.cov(rows.T, bias=True))}. */
    @Test
    void agreesWithNumpy() {
        Pca pca = Pca.fit(LdaTest.ROWS.stream().map(Lda.Row::values).toList(), 2);

        assertThat(pca.variances()).containsExactly(new double[] {13.11678586, 5.45613617}, within(1e-4));
        LdaTest.assertSameUpToSign(pca.components()[0], -0.19099445f, 0.63327349f, 0.74999054f);
        LdaTest.assertSameUpToSign(pca.components()[1], -0.80075661f, -0.54242728f, 0.25408954f);
    }

    @Test
    void rejectsRaggedRowsAndTooManyComponents() {
        assertThatThrownBy(() -> Pca.fit(List.of(new float[2], new float[3]), 1))
                .hasMessageContaining("3 values");
        assertThatThrownBy(() -> Pca.fit(List.of(new float[2]), 3)).hasMessageContaining("1 to 2");
    }

    @Test
    void toStringShowsInputAndOutputDimensions() {
        Pca pca = Pca.fit(LdaTest.ROWS.stream().map(Lda.Row::values).toList(), 2);

        assertThat(pca).hasToString("Pca[3 -> 2]");
        assertThat(pca.reconstruction()).hasToString("LinearMap[2 -> 3]");
    }
}
