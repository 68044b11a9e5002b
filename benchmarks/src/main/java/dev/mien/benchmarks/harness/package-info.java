/** The benchmark harness: command-line inputs, result reporting and timing. */
@NullMarked
package dev.mien.benchmarks.harness;

import org.jspecify.annotations.NullMarked;
