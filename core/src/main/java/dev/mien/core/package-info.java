/**
 * Value types shared by all Mien modules. Start at {@link dev.mien.core.FeatureVector}, the output of
 * extractors and the input of classifiers, and {@link dev.mien.core.Ranking}, the output of classifiers.
 */
@NullMarked
package dev.mien.core;

import org.jspecify.annotations.NullMarked;
