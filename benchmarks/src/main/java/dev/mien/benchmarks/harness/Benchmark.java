package dev.mien.benchmarks.harness;

import java.io.IOException;

/** A benchmark, invoked as {@code benchmarks/run KIND NAME}. */
@FunctionalInterface
public interface Benchmark {
    /** Runs the benchmark and adds its metrics to {@code results}. */
    void run(BenchmarkInputs inputs, BenchmarkResults results) throws IOException;
}
