package dev.mien.core.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mien.testing.RandomArrays;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/**
 * Compares the scalar kernels and the selected kernels with reference formulas, including lengths that are not
 * a multiple of the SIMD width.
 */
class KernelsTest {
    private static final List<Kernels> KERNELS = List.of(new ScalarKernels(), Kernels.get());

    @Test
    void usesVectorApiIfAndOnlyIfModuleIsPresent() {
        assertThat(Kernels.get().usesVectorApi())
                .isEqualTo(ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent());
    }

    @Property(seed = "1")
    void dotAndScaleAndCapMatchReference(@ForAll @IntRange(max = 70) int length, @ForAll @IntRange(max = 5) int from) {
        float[] a = RandomArrays.generateGaussian(from + length + 1, new Random(length));
        float[] b = RandomArrays.generateGaussian(length, new Random(from));
        for (Kernels kernels : KERNELS) {
            assertThat((double) kernels.dot(a, from, b, 0, length))
                    .isCloseTo(RandomArrays.dot(Arrays.copyOfRange(a, from, from + length), b), within(1e-4));
            float[] capped = a.clone();
            kernels.scaleAndCap(capped, from, length, 2, 0.5f);
            for (int i = 0; i < a.length; i++) {
                assertThat(capped[i]).isEqualTo(i < from || i >= from + length ? a[i] : Math.min(2 * a[i], 0.5f));
            }
        }
    }

    @Property(seed = "2")
    void laneKernelsMatchPerLaneReference(@ForAll @IntRange(min = 1, max = 40) int length, @ForAll long seed) {
        Random random = new Random(seed);
        SparseVector vector =
                SparseVector.of(RandomArrays.generateSparse(length + 9, random)).slice(5, 5 + length);
        float[] dense = vector.toArray();
        float[] before = RandomArrays.generateGaussian(length * Kernels.LANES, random);
        float[] factors = RandomArrays.generateSparse(Kernels.LANES, random);
        for (Kernels kernels : KERNELS) {
            float[] products = new float[Kernels.LANES];
            float[] after = before.clone();
            kernels.dotLanes(vector, before, products);
            kernels.addLanes(vector, factors, after);
            for (int lane = 0; lane < Kernels.LANES; lane++) {
                float expected = 0;
                for (int i = 0, index = lane; i < length; i++, index += Kernels.LANES) {
                    expected += dense[i] * before[index];
                    assertThat(after[index]).isCloseTo(before[index] + factors[lane] * dense[i], within(1e-5f));
                }
                assertThat(products[lane]).isCloseTo(expected, within(1e-4f));
            }
        }
    }

    @Property(seed = "3")
    void addFourRowsMatchesReference(@ForAll @IntRange(min = 1, max = 70) int length) {
        Random random = new Random(length);
        float[][] rows = RandomArrays.generateRows(6, length, random);
        float[] initial = RandomArrays.generateGaussian(length, random);
        int[] rowIndices = {5, 2, 2, 0};
        float[] factors = RandomArrays.generateGaussian(4, random);
        for (Kernels kernels : KERNELS) {
            float[] sum = initial.clone();
            kernels.addFourRows(sum, rows, rowIndices, factors);
            for (int k = 0; k < 4; k++) {
                SparseVector.of(rows[rowIndices[k]]).addTo(sum, -factors[k]);
            }
            assertThat(sum).containsExactly(initial, within(1e-4f));
        }
    }
}
