/**
 * Integration with Apache Spark 4. This module distributes the data; all algorithms are in the other modules. Start at
 * {@link dev.mien.spark.FaceTransformer}, {@link dev.mien.spark.PairwiseEstimator} or
 * {@link dev.mien.spark.GeoAggregator}.
 */
@NullMarked
package dev.mien.spark;

import org.jspecify.annotations.NullMarked;
