/** Accuracy and speed benchmarks of SRC and ALSR. */
@NullMarked
package dev.mien.benchmarks.sparse;

import org.jspecify.annotations.NullMarked;
