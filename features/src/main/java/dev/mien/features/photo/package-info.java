/**
 * Image decoding and resampling. Start at {@link dev.mien.features.photo.Photo};
 * {@link dev.mien.features.photo.PhotoReader} configures the size limits.
 */
@NullMarked
package dev.mien.features.photo;

import org.jspecify.annotations.NullMarked;
