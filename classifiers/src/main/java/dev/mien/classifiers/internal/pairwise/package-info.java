/** The steps of pairwise training, run locally or on Spark, and the model they build. Not part of the public API. */
@NullMarked
package dev.mien.classifiers.internal.pairwise;

import org.jspecify.annotations.NullMarked;
