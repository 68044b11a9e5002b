/**
 * Data-driven regions, found by normalized cuts. They are computed by
 * {@link dev.mien.applications.geo.GeoAnalysis#zones()}.
 */
@NullMarked
package dev.mien.applications.geo.zones;

import org.jspecify.annotations.NullMarked;
