/**
 * Measures how well a face predicts its region, with one-versus-rest classifiers that are discarded after testing. The
 * entry point is {@link dev.mien.applications.geo.classify.RegionStudy}.
 */
@NullMarked
package dev.mien.applications.geo.classify;

import org.jspecify.annotations.NullMarked;
