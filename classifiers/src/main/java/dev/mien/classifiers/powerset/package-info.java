/**
 * Joint classification of several attributes, by PCA and LDA over their label powerset. See
 * {@link dev.mien.classifiers.powerset.AttributesPowerset}.
 */
@NullMarked
package dev.mien.classifiers.powerset;

import org.jspecify.annotations.NullMarked;
