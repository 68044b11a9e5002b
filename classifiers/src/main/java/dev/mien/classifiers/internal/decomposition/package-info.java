/**
 * Unsupervised decompositions used by the geo-facial analysis: canonical correlation analysis, non-negative matrix
 * factorization, online dictionary learning and normalized cuts. This package is internal and may change in any
 * release.
 */
@NullMarked
package dev.mien.classifiers.internal.decomposition;

import org.jspecify.annotations.NullMarked;
