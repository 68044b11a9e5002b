/**
 * The implementation of geo-facial analysis: per-photo extraction, aggregation by cell, and the algorithms behind the
 * results of {@link dev.mien.applications.geo.GeoAnalysis}. The Spark module runs the extraction and aggregation steps
 * on a cluster. Not part of the public API.
 */
@NullMarked
package dev.mien.applications.internal.geo;

import org.jspecify.annotations.NullMarked;
