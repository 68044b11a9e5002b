/** An example job for {@code spark-submit}, and the throughput benchmark of the Spark stages. */
@NullMarked
package dev.mien.examples.spark;

import org.jspecify.annotations.NullMarked;
