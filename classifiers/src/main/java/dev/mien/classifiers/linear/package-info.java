/**
 * Multiclass linear classification with one weight vector per label. {@link dev.mien.classifiers.linear.LinearRanker}
 * is the model, and {@link dev.mien.classifiers.linear.OneAgainstAll} is its one-vs-rest trainer.
 */
@NullMarked
package dev.mien.classifiers.linear;

import org.jspecify.annotations.NullMarked;
