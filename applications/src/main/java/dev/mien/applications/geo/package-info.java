/**
 * Geo-facial analysis (Islam et al., 2015): statistics of how the faces in geotagged photos vary with location. The
 * entry point is {@link dev.mien.applications.geo.GeoAnalysis}; each subpackage covers one topic.
 */
@NullMarked
package dev.mien.applications.geo;

import org.jspecify.annotations.NullMarked;
