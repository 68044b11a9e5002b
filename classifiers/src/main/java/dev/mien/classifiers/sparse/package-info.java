/**
 * Sparse representation classifiers: SRC codes whole feature vectors, and ALSR codes pixel patches. The entry point is
 * {@link dev.mien.classifiers.sparse.SparseRepClassifier}.
 */
@NullMarked
package dev.mien.classifiers.sparse;

import org.jspecify.annotations.NullMarked;
