/**
 * Images and 2D geometry. Start at {@link dev.mien.core.image.Image} and {@link dev.mien.core.image.Face}, the
 * location of a face in an image.
 */
@NullMarked
package dev.mien.core.image;

import org.jspecify.annotations.NullMarked;
