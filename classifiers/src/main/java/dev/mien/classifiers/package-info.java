/**
 * Supervised learning on feature vectors. A {@link dev.mien.classifiers.Trainer} fits a
 * {@link dev.mien.classifiers.Classifier} to {@link dev.mien.classifiers.LabelledFeatures}, and a
 * {@link dev.mien.classifiers.RegressionTrainer} fits a {@link dev.mien.classifiers.Regressor}.
 */
@NullMarked
package dev.mien.classifiers;

import org.jspecify.annotations.NullMarked;
