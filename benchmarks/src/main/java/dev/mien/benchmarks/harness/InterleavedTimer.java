package dev.mien.benchmarks.harness;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Times several tasks round-robin on one thread, so that transient machine load affects them equally. */
public final class InterleavedTimer {
    private static volatile @Nullable Object sink;

    private InterleavedTimer() {}

    /** Returns each task's minimum time in milliseconds. Use at least five rounds to allow for JIT warm-up. */
    public static double[] measureMinMillis(int roundCount, List<Supplier<?>> tasks) {
        double[] minMillis = new double[tasks.size()];
        Arrays.fill(minMillis, Double.POSITIVE_INFINITY);
        for (int round = 0; round < roundCount; round++) {
            for (int i = 0; i < minMillis.length; i++) {
                long start = System.nanoTime();
                sink = tasks.get(i).get();
                minMillis[i] = Math.min(minMillis[i], (System.nanoTime() - start) / 1e6);
            }
        }
        Objects.requireNonNull(sink, "task returned null; expected its result, to prevent dead-code elimination");
        return minMillis;
    }
}
