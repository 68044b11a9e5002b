package dev.mien.core.internal.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mien.testing.RandomArrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ClassicalMdsTest {
    @Test
    void embeddingPreservesPlanarDistances() {
        float[][] points = RandomArrays.generateRows(12, 2, new Random(1));

        float[][] actual = computeDistances(ClassicalMds.computeEmbedding(computeDistances(points), 2));

        for (int row = 0; row < points.length; row++) {
            assertThat(actual[row]).containsExactly(computeDistances(points)[row], within(1e-4f));
        }
    }

    private static float[][] computeDistances(float[][] points) {
        float[][] distances = new float[points.length][points.length];
        for (int a = 0; a < points.length; a++) {
            for (int b = 0; b < points.length; b++) {
                distances[a][b] = (float) Math.hypot(points[a][0] - points[b][0], points[a][1] - points[b][1]);
            }
        }
        return distances;
    }
}
