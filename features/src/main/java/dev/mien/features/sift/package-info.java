/** SIFT descriptors on a regular grid. Start at {@link dev.mien.features.sift.DenseSift}. */
@NullMarked
package dev.mien.features.sift;

import org.jspecify.annotations.NullMarked;
