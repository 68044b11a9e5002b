/**
 * Named region outlines and point-in-polygon lookup. {@link dev.mien.applications.geo.regions.Atlas} provides countries
 * and continents, and {@link dev.mien.applications.geo.regions.Regions#read} loads custom regions.
 */
@NullMarked
package dev.mien.applications.geo.regions;

import org.jspecify.annotations.NullMarked;
