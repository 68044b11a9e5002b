/**
 * Sparse representation classification of photos: ALSR presets, gallery enrollment and removal, and patch vote
 * visualization. The entry point is {@link dev.mien.applications.sparse.FaceGallery}.
 */
@NullMarked
package dev.mien.applications.sparse;

import org.jspecify.annotations.NullMarked;
