/**
 * HEIC and AVIF decoding. {@link dev.mien.heif.HeifDecoder} is a service provider: an application adds the dependency,
 * and reads these formats with {@link dev.mien.features.photo.Photo} like any other.
 */
@NullMarked
package dev.mien.heif;

import org.jspecify.annotations.NullMarked;
