/**
 * Selects the well-aligned frontal faces that are suitable for averaging. The entry point is
 * {@link dev.mien.applications.geo.filter.FrontalFilter}.
 */
@NullMarked
package dev.mien.applications.geo.filter;

import org.jspecify.annotations.NullMarked;
