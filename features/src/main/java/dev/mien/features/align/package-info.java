/** Normalizes the rotation, scale and position of faces. Start at {@link dev.mien.features.align.FaceAligner}. */
@NullMarked
package dev.mien.features.align;

import org.jspecify.annotations.NullMarked;
