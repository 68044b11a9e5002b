/**
 * The attributes powerset applied to photos: alignment-free pipelines, pose classes, and a test of dependence between
 * attributes. Start at {@link dev.mien.applications.powerset.FacePowerset}.
 */
@NullMarked
package dev.mien.applications.powerset;

import org.jspecify.annotations.NullMarked;
