/** Pixel attribution maps for linear models. Start at {@link dev.mien.applications.explain.Explainer}. */
@NullMarked
package dev.mien.applications.explain;

import org.jspecify.annotations.NullMarked;
