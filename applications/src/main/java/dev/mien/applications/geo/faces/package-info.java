/**
 * Faces with their locations and feature vectors. The entry point is {@link dev.mien.applications.geo.faces.GeoFaces}.
 */
@NullMarked
package dev.mien.applications.geo.faces;

import org.jspecify.annotations.NullMarked;
