/**
 * Locality-constrained linear coding (Wang et al., CVPR 2010). A {@link dev.mien.features.llc.Codebook} is learned from
 * faces, and an {@link dev.mien.features.llc.LlcEncoder} encodes each descriptor as an affine combination of its
 * nearest visual words.
 */
@NullMarked
package dev.mien.features.llc;

import org.jspecify.annotations.NullMarked;
