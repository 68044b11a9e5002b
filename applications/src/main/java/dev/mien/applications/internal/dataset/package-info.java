/** CSV parsing, label normalization, and the grouping of faces by image and by person. Not part of the public API. */
@NullMarked
package dev.mien.applications.internal.dataset;

import org.jspecify.annotations.NullMarked;
