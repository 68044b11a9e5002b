package dev.mien.core.internal.math;

import dev.mien.core.internal.ObjectPool;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.math.Kernels;
import java.util.Arrays;

/** Brute-force k-nearest-neighbor search: one matrix product per query block, then a scan of each row. */
final class ExactKnnSearch implements KnnSearch {
    private final int neighborCount;
    private final NativeMatrix points;
    private final float[] squaredNorms;
    private final ObjectPool<Workspace> workspaces = new ObjectPool<>(Workspace::new);

    ExactKnnSearch(float[][] points, int neighborCount) {
        this.neighborCount = Preconditions.checkInRange("neighborCount", neighborCount, 1, points.length);
        this.points = NativeMatrix.of(points);
        this.squaredNorms = Kernels.get().computeSquaredNorms(points);
    }

    @Override
    public void search(float[] queries, int queryCount, NeighborConsumer consumer) {
        workspaces.runWithInstance(workspace -> {
            for (int firstQuery = 0; firstQuery < queryCount; firstQuery += BLOCK_SIZE) {
                workspace.searchBlock(queries, firstQuery, Math.min(BLOCK_SIZE, queryCount - firstQuery), consumer);
            }
        });
    }

    /** Scratch memory for one thread. */
    private final class Workspace {
        private final int dimensions = points.columnCount();
        private final NativeMatrix block = new NativeMatrix(BLOCK_SIZE, dimensions);
        private final NativeMatrix products = new NativeMatrix(BLOCK_SIZE, points.rowCount());
        private final float[] row = new float[points.rowCount()];
        private final int[] nearest = new int[neighborCount];
        private final float[] distances = new float[neighborCount];

        void searchBlock(float[] queries, int firstQuery, int queryCount, NeighborConsumer consumer) {
            block.firstRows(queryCount).copyFrom(queries, firstQuery * dimensions);
            products.firstRows(queryCount).setProduct(-2, block.firstRows(queryCount), points.transposed());
            for (int i = 0; i < queryCount; i++) {
                products.getRow(i, row);
                selectNearest();
                int from = (firstQuery + i) * dimensions;
                float querySquaredNorm = Kernels.get().dot(queries, from, queries, from, dimensions);
                for (int k = 0; k < neighborCount; k++) {
                    distances[k] = Math.abs(distances[k] + querySquaredNorm);
                }
                consumer.accept(firstQuery + i, nearest, distances);
            }
        }

        private void selectNearest() {
            Arrays.fill(distances, Float.POSITIVE_INFINITY);
            float bound = Float.POSITIVE_INFINITY;
            for (int point = 0; point < row.length; point++) {
                float distance = row[point] + squaredNorms[point];
                if (distance < bound) {
                    int rank = neighborCount - 1;
                    for (; rank > 0 && distances[rank - 1] > distance; rank--) {
                        distances[rank] = distances[rank - 1];
                        nearest[rank] = nearest[rank - 1];
                    }
                    distances[rank] = distance;
                    nearest[rank] = point;
                    bound = distances[neighborCount - 1];
                }
            }
        }
    }
}
