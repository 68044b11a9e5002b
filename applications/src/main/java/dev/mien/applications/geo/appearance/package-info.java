/**
 * Results on how facial appearance varies with location: eigenface maps, local averages, clusters, and global and local
 * canonical correlation analysis. They are computed by {@link dev.mien.applications.geo.GeoAnalysis}.
 */
@NullMarked
package dev.mien.applications.geo.appearance;

import org.jspecify.annotations.NullMarked;
