/**
 * Hand-crafted face descriptors that require no training: {@link dev.mien.features.texture.Lbp},
 * {@link dev.mien.features.texture.Hog} and {@link dev.mien.features.texture.Pixels}.
 */
@NullMarked
package dev.mien.features.texture;

import org.jspecify.annotations.NullMarked;
