/**
 * Numerical building blocks: BLAS and LAPACK access through {@link dev.mien.core.internal.math.NativeMatrix},
 * nearest-neighbor search through {@link dev.mien.core.internal.math.KnnSearch}, clustering and bipartite matching. Not
 * public API: it may change in any release.
 */
@NullMarked
package dev.mien.core.internal.math;

import org.jspecify.annotations.NullMarked;
