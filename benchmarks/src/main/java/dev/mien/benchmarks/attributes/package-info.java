/** Accuracy benchmarks for age, gender and other attributes, and training of the bundled age and gender models. */
@NullMarked
package dev.mien.benchmarks.attributes;

import org.jspecify.annotations.NullMarked;
