package dev.mien.classifiers.verify;

import dev.mien.core.FeatureVector;
import dev.mien.core.batch.Batch;
import dev.mien.core.math.LinearMap;
import dev.mien.core.math.Pca;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Block-diagonal PCA: reduces a range of a feature vector with a separate PCA per block of up to 1,024 features. It
 * needs about a tenth of the weights of a single PCA, and its output is small enough for an exact second PCA.
 *
 * @param start the index of the first feature of the range
 * @param blocks the projections of the consecutive blocks
 */
record BlockPca(int start, List<LinearMap> blocks) {
    private static final int BLOCK_SIZE = 1024;
    private static final int MIN_COMPONENTS_PER_BLOCK = 40;
    private static final int MIN_TOTAL_COMPONENTS = 480;
    private static final int MAX_SAMPLE_COUNT = 4096;

    /** Fits the features in {@code [start, end)}, retaining at most {@code maxComponents} components per block. */
    static BlockPca fit(List<FeatureVector> faces, int start, int end, int maxComponents, Batch batch) {
        int blockCount = (end - start + BLOCK_SIZE - 1) / BLOCK_SIZE;
        int componentCount =
                Math.min(maxComponents, Math.max(MIN_COMPONENTS_PER_BLOCK, MIN_TOTAL_COMPONENTS / blockCount));
        int stride = (faces.size() + MAX_SAMPLE_COUNT - 1) / MAX_SAMPLE_COUNT;
        IntUnaryOperator blockStart = block -> start + (int) ((long) block * (end - start) / blockCount);
        return new BlockPca(
                start,
                batch.map(
                        "Fitting block PCA",
                        IntStream.range(0, blockCount).boxed().toList(),
                        block -> {
                            List<float[]> rows = IntStream.iterate(
                                            0, face -> face < faces.size(), face -> face + stride)
                                    .mapToObj(face -> faces.get(face)
                                            .values()
                                            .slice(blockStart.applyAsInt(block), blockStart.applyAsInt(block + 1))
                                            .toArray())
                                    .toList();
                            return Pca.fit(rows, Math.min(componentCount, rows.get(0).length))
                                    .projection()
                                    .quantized();
                        }));
    }

    int end() {
        return start + blocks.stream().mapToInt(LinearMap::inputCount).sum();
    }

    int outputCount() {
        return blocks.stream().mapToInt(LinearMap::outputCount).sum();
    }

    float[] apply(FeatureVector face) {
        FloatBuffer values = FloatBuffer.allocate(outputCount());
        int offset = start;
        for (LinearMap block : blocks) {
            values.put(block.apply(face.values().slice(offset, offset + block.inputCount())));
            offset += block.inputCount();
        }
        return values.array();
    }
}
