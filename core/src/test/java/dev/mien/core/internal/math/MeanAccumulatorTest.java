package dev.mien.core.internal.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mien.core.math.SparseVector;
import java.util.List;
import org.junit.jupiter.api.Test;

class MeanAccumulatorTest {
    @Test
    void mergedAccumulatorsComputeWeightedMean() {
        MeanAccumulator accumulator = new MeanAccumulator();
        accumulator.add(new float[] {4, 0});
        MeanAccumulator other = new MeanAccumulator(2);
        other.add(2, new float[] {2, 1});
        other.addOneHot(1, 1);

        accumulator.merge(MeanAccumulator.of(other.totalWeight(), other.sums()));

        assertThat(accumulator.totalWeight()).isEqualTo(4);
        assertThat(accumulator.computeMean()).containsExactly(2, 0.75f);
    }

    @Test
    void rejectsRowOfDifferentLength() {
        MeanAccumulator accumulator = new MeanAccumulator();
        accumulator.add(new float[2]);

        assertThatThrownBy(() -> accumulator.add(new float[3])).hasMessage("row has 3 values; expected 2");
    }

    @Test
    void groupsHaveEqualWeightRegardlessOfSize() {
        List<SparseVector> pair = List.of(SparseVector.of(2, 0), SparseVector.of(6, 4));

        assertThat(MeanAccumulator.computeSparseMean(pair)).containsExactly(4, 2);
        assertThat(MeanAccumulator.computeMeanOfGroupMeans(List.of(pair, List.of(SparseVector.of(0, 8)))))
                .containsExactly(2, 5);
    }

    @Test
    void denseMeanDividesByGivenDivisor() {
        assertThat(MeanAccumulator.computeDenseMean(List.of(new float[] {2}, new float[] {6}), 4))
                .containsExactly(2);
    }
}
