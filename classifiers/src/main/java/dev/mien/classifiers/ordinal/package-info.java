/**
 * Ordinal regression, the default method for numeric targets such as age. See
 * {@link dev.mien.classifiers.ordinal.OrdinalRegressor}.
 */
@NullMarked
package dev.mien.classifiers.ordinal;

import org.jspecify.annotations.NullMarked;
