/**
 * Renders an analysis as HTML, CSV and GeoJSON. The entry point is {@link dev.mien.applications.geo.report.GeoReport}.
 */
@NullMarked
package dev.mien.applications.geo.report;

import org.jspecify.annotations.NullMarked;
