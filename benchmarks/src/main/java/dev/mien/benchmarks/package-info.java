/**
 * Accuracy and speed benchmarks. {@code benchmarks/run} starts {@link dev.mien.benchmarks.Main}, which registers every
 * {@link dev.mien.benchmarks.harness.Benchmark}.
 */
@NullMarked
package dev.mien.benchmarks;

import org.jspecify.annotations.NullMarked;
