package dev.mien.spark;

import dev.mien.core.FeatureSpace;
import dev.mien.core.internal.Preconditions;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * The heap budget of one executor for pairwise training.
 *
 * @param heapBytes the executor's maximum heap size
 * @param concurrentTaskCount the number of tasks that the executor runs concurrently
 * @param bytesPerFace the mean size of one feature vector
 */
record ExecutorMemoryBudget(double heapBytes, int concurrentTaskCount, double bytesPerFace) {
    private static final double FACE_HEAP_FRACTION = 0.4;
    private static final double CALIBRATION_HEAP_FRACTION = 0.8;

    /** Runs a one-task job to query the heap size and core count of an executor. */
    static ExecutorMemoryBudget of(JavaSparkContext context, double bytesPerFace) {
        long[] heapAndCores = context.parallelize(List.of(0), 1)
                .map(unused -> new long[] {
                    Runtime.getRuntime().maxMemory(), Runtime.getRuntime().availableProcessors()
                })
                .first();
        int concurrentTaskCount = context.isLocal()
                ? context.defaultParallelism()
                : context.getConf().getInt("spark.executor.cores", (int) heapAndCores[1]);
        return new ExecutorMemoryBudget((double) heapAndCores[0], concurrentTaskCount, bytesPerFace);
    }

    int facesPerTask() {
        return (int) (FACE_HEAP_FRACTION * heapBytes / concurrentTaskCount / bytesPerFace);
    }

    /**
     * Checks that the calibration task fits in the heap. It holds the feature vectors, two floats per face and label,
     * and three copies of the margin weights.
     */
    void checkCalibrationMemory(long faceCount, int labelCount, FeatureSpace space) {
        double requiredBytes = faceCount * (bytesPerFace + 2.0 * Float.BYTES * labelCount)
                + 3.0 * Double.BYTES * labelCount * space.length();
        Preconditions.checkArgument(
                requiredBytes < CALIBRATION_HEAP_FRACTION * heapBytes,
                "Calibration on %,d faces requires %.1f GB in one task, but the executor heap is %.1f GB."
                        + " Increase spark.executor.memory, or reduce the trainer's calibrationFaces",
                faceCount,
                requiredBytes / 1e9,
                heapBytes / 1e9);
    }
}
