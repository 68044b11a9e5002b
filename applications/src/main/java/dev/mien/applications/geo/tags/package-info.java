/** The per-tag statistics of the geo-facial paper: faces per photo, and their position and size. */
@NullMarked
package dev.mien.applications.geo.tags;

import org.jspecify.annotations.NullMarked;
