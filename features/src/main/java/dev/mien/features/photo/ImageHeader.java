package dev.mien.features.photo;

import org.jspecify.annotations.Nullable;

/**
 * The properties of an image file that are known before its pixels are decoded.
 *
 * @param width the width of the decoder's output, before the EXIF orientation is applied
 * @param streamable whether the decoder can downscale while decoding, without buffering the full-size image
 * @param hasAlpha whether the decoder's output may have an alpha channel
 * @param decoder the decoder for this variant of the format; null if only ImageIO decodes it correctly
 */
record ImageHeader(
        ImageFormat format,
        long width,
        long height,
        boolean streamable,
        boolean hasAlpha,
        @Nullable MatDecoder decoder,
        Exif exif) {}
