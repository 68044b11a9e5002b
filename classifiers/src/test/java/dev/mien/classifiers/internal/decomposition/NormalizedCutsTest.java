package dev.mien.classifiers.internal.decomposition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class NormalizedCutsTest {
    @Property(seed = "1", tries = 20)
    void smallGraphCutIsCloseToBruteForceOptimum(@ForAll long seed) {
        Random random = new Random(seed);
        double[][] weights = new double[10][10];
        WeightedGraph.Builder builder = WeightedGraph.builder(10);
        for (int edge = 0; edge < 25; edge++) {
            int from = edge % 10;
            int to = (from + 1 + random.nextInt(3)) % 10;
            double weight = 0.1 + random.nextDouble();
            builder.addEdge(from, to, weight);
            weights[from][to] += weight;
            weights[to][from] += weight;
        }
        WeightedGraph graph = builder.build();

        int[] parts = NormalizedCuts.partition(graph, 2, seed);

        double minCost = IntStream.range(1, 1 << 9)
                .mapToDouble(set -> computeExpectedCost(weights, node -> (set >> node & 1) == 1))
                .min()
                .orElseThrow();
        assertThat(NormalizedCuts.computeCost(graph, parts))
                .isCloseTo(computeExpectedCost(weights, node -> parts[node] == 0), within(1e-5))
                .isLessThan(1.3 * minCost);
    }

    @Property(seed = "1", tries = 3)
    void largeGridIsCutAlongLowWeightEdges(@ForAll long seed) {
        int side = 120;
        IntUnaryOperator expectedRegion =
                node -> Math.hypot(node % side - 40, node / side - 50) < 25 ? 0 : node % side < 90 ? 1 : 2;
        WeightedGraph.Builder grid = WeightedGraph.builder(side * side);
        for (int node = 0; node < side * side; node++) {
            for (int other : new int[] {node % side == side - 1 ? side * side : node + 1, node + side}) {
                if (other < side * side) {
                    grid.addEdge(
                            node,
                            other,
                            expectedRegion.applyAsInt(node) == expectedRegion.applyAsInt(other) ? 1 : 0.05);
                }
            }
        }

        int[] parts = NormalizedCuts.partition(grid.build(), 3, seed);

        int[] partOfRegion = {parts[50 * side + 40], parts[0], parts[side - 1]};
        assertThat(partOfRegion).containsExactlyInAnyOrder(0, 1, 2);
        assertThat(IntStream.range(0, parts.length)
                        .filter(node -> parts[node] != partOfRegion[expectedRegion.applyAsInt(node)])
                        .count())
                .isZero();
    }

    @Test
    void starAndEdgelessGraphsYieldNoEmptyPart() {
        WeightedGraph.Builder star = WeightedGraph.builder(2000);
        IntStream.range(1, 2000).forEach(node -> star.addEdge(0, node, 1));

        assertThat(NormalizedCuts.partition(star.build(), 3, 1)).contains(0, 1, 2);
        assertThat(NormalizedCuts.partition(WeightedGraph.builder(600).build(), 3, 1))
                .contains(0, 1, 2);
    }

    private static double computeExpectedCost(double[][] weights, IntPredicate inFirst) {
        double cut = 0;
        double[] volumes = new double[2];
        for (int a = 0; a < weights.length; a++) {
            for (int b = 0; b < weights.length; b++) {
                cut += inFirst.test(a) && !inFirst.test(b) ? weights[a][b] : 0;
                volumes[inFirst.test(a) ? 0 : 1] += weights[a][b];
            }
        }
        return cut / volumes[0] + cut / volumes[1];
    }
}
