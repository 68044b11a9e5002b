/**
 * Extracts geotagged faces from geotagged photos. The entry point is
 * {@link dev.mien.applications.geo.extract.GeoExtractor}.
 */
@NullMarked
package dev.mien.applications.geo.extract;

import org.jspecify.annotations.NullMarked;
