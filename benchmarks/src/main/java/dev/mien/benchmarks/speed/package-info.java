/** Speed benchmarks of the hot paths against third-party and reference baselines. */
@NullMarked
package dev.mien.benchmarks.speed;

import org.jspecify.annotations.NullMarked;
