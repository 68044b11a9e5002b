/**
 * Metrics and cross-validation on held-out people. {@link dev.mien.classifiers.evaluation.CrossValidation} produces an
 * {@link dev.mien.classifiers.evaluation.Evaluation} for a classifier, and a
 * {@link dev.mien.classifiers.evaluation.NumberEvaluation} for a regressor.
 */
@NullMarked
package dev.mien.classifiers.evaluation;

import org.jspecify.annotations.NullMarked;
