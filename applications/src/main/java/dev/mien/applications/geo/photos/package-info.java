/**
 * Lists of geotagged photos, from a directory or a CSV file. The entry point is
 * {@link dev.mien.applications.geo.photos.GeoPhotos}.
 */
@NullMarked
package dev.mien.applications.geo.photos;

import org.jspecify.annotations.NullMarked;
