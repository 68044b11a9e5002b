package dev.mien.core.math;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SparseVectorTest {
    @Test
    void explicitZeroDoesNotChangeHashCode() {
        SparseVector withZero = SparseVector.of(3, new int[] {0, 2}, new float[] {0, 5});

        assertThat(withZero).isEqualTo(SparseVector.of(0, 0, 5)).hasSameHashCodeAs(SparseVector.of(0, 0, 5));
    }
}
