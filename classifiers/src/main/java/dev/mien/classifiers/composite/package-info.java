/**
 * Composite estimation (Yip, UNC Wilmington): a mixture of per-subgroup regressors, weighted by the posterior
 * probability of each subgroup. See {@link dev.mien.classifiers.composite.CompositeRegressor}.
 */
@NullMarked
package dev.mien.classifiers.composite;

import org.jspecify.annotations.NullMarked;
