package dev.mien.core.internal.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mien.core.batch.Batch;
import dev.mien.testing.RandomArrays;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class KMeansTest {
    @Test
    void recoversSyntheticClustersIndependentlyOfThreadCount() {
        Random random = new Random(1);
        float[][] rows = RandomArrays.generateRows(900, 3, random);
        for (int i = 0; i < rows.length; i++) {
            rows[i][0] += 100 * (i % 3);
        }
        float[][] centroids = KMeans.computeCentroids(rows, 3, 20, 5, Batch.onAllCores());
        assertThat(Arrays.stream(centroids)
                        .mapToDouble(centroid -> centroid[0])
                        .sorted()
                        .toArray())
                .containsExactly(new double[] {0, 100, 200}, within(0.2));
        assertThat(KMeans.computeCentroids(rows, 3, 20, 5, Batch.serial())).isDeepEqualTo(centroids);
    }

    @Test
    void rejectsTooFewDistinctRows() {
        assertThatThrownBy(() -> KMeans.computeCentroids(new float[500][2], 2, 5, 0, Batch.serial()))
                .hasMessageContaining("distinct");
    }
}
