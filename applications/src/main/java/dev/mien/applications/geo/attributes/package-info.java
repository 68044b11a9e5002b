/**
 * Attribute statistics by cell ({@link dev.mien.applications.geo.attributes.AttributeMaps}) and by region
 * ({@link dev.mien.applications.geo.attributes.RegionTable}).
 */
@NullMarked
package dev.mien.applications.geo.attributes;

import org.jspecify.annotations.NullMarked;
