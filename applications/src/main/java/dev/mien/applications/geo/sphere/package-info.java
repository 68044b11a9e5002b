/**
 * Grid cells and bounding boxes that are valid at the antimeridian and the poles. Throughout the geo packages, a
 * distance in degrees is a great-circle distance, where one degree is 111 km.
 */
@NullMarked
package dev.mien.applications.geo.sphere;

import org.jspecify.annotations.NullMarked;
