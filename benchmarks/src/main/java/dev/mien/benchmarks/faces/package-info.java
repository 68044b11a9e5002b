/** Face detection accuracy and speed benchmarks, and training of the bundled landmark locator. */
@NullMarked
package dev.mien.benchmarks.faces;

import org.jspecify.annotations.NullMarked;
