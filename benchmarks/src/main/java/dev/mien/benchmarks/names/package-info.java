/** First-name benchmarks, and training of the bundled codebook and name ranker. */
@NullMarked
package dev.mien.benchmarks.names;

import org.jspecify.annotations.NullMarked;
