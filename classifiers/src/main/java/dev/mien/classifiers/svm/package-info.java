/**
 * Binary linear support vector machines. A {@link dev.mien.classifiers.svm.BinaryTrainer}, such as
 * {@link dev.mien.classifiers.svm.LinearSvm} or {@link dev.mien.classifiers.svm.Mfsvm}, fits a
 * {@link dev.mien.classifiers.svm.Hyperplane} to a {@link dev.mien.classifiers.svm.BinaryProblem}.
 */
@NullMarked
package dev.mien.classifiers.svm;

import org.jspecify.annotations.NullMarked;
