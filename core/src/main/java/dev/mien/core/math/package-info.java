/**
 * Linear algebra for features and classifiers: {@link dev.mien.core.math.SparseVector},
 * {@link dev.mien.core.math.LinearMap}, and dimensionality reduction with {@link dev.mien.core.math.Pca} and
 * {@link dev.mien.core.math.Lda}. Large dense products run on OpenBLAS, and other inner loops on
 * {@link dev.mien.core.math.Kernels}.
 */
@NullMarked
package dev.mien.core.math;

import org.jspecify.annotations.NullMarked;
