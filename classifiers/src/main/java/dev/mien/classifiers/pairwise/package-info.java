/**
 * First-name attributes (Chen, Gallagher and Girod, TPAMI 2014), generalized to any labels: one linear classifier per
 * label pair. See {@link dev.mien.classifiers.pairwise.PairwiseAttributeModel}.
 */
@NullMarked
package dev.mien.classifiers.pairwise;

import org.jspecify.annotations.NullMarked;
