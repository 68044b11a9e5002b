/**
 * Types common to all geo analyses: the {@link dev.mien.applications.geo.survey.Scale}, divisions into regions, map
 * coverage, per-cell values and mean faces.
 */
@NullMarked
package dev.mien.applications.geo.survey;

import org.jspecify.annotations.NullMarked;
