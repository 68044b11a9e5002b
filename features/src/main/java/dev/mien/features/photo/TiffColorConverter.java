package dev.mien.features.photo;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Converts grayscale, RGB, palette or CMYK samples of up to 16 bits to 8-bit BGR, and composites their alpha. */
final class TiffColorConverter {
    static final int WHITE_IS_ZERO = 0;
    static final int BLACK_IS_ZERO = 1;
    static final int RGB = 2;
    static final int PALETTE = 3;
    static final int CMYK = 5;

    private static final int ASSOCIATED_ALPHA = 1;
    private static final int UNASSOCIATED_ALPHA = 2;

    private final int photometric;
    private final int samplesPerPixel;
    private final int colorCount;
    private final int maxSample;

    /** The index of the alpha sample within a pixel, or -1. */
    private final int alphaIndex;

    private final boolean premultiplied;

    /** The 8-bit intensity of each sample value. */
    private final int[] intensities;

    /** All red, then all green, then all blue 8-bit intensities of a palette. */
    private final int[] palette;

    TiffColorConverter(TiffLayout layout, int photometric, int bitsPerSample) {
        int max = (1 << bitsPerSample) - 1;
        int extraIndex = findAlphaExtraSample(layout, photometric);
        this.photometric = photometric;
        this.samplesPerPixel = layout.samplesPerPixel;
        this.colorCount = getColorCount(photometric);
        this.maxSample = max;
        this.alphaIndex = extraIndex < 0 ? -1 : colorCount + extraIndex;
        this.premultiplied = extraIndex >= 0
                && layout.tags.readValue(TiffDirectory.EXTRA_SAMPLES, extraIndex, 0) == ASSOCIATED_ALPHA;
        this.intensities = IntStream.rangeClosed(0, max)
                .map(sample -> (sample * 255 + max / 2) / max)
                .toArray();
        this.palette = photometric == PALETTE ? readPalette(layout.tags, 3 * (max + 1)) : new int[0];
    }

    /** Returns the number of color samples per pixel. */
    static int getColorCount(int photometric) {
        return switch (photometric) {
            case WHITE_IS_ZERO, BLACK_IS_ZERO, PALETTE -> 1;
            case CMYK -> 4;
            default -> 3;
        };
    }

    /** Returns the index of the first alpha sample among the extra samples, or -1 if there is none. */
    static int findAlphaExtraSample(TiffLayout layout, int photometric) {
        for (int index = 0; index < layout.samplesPerPixel - getColorCount(photometric); index++) {
            long type = layout.tags.readValue(TiffDirectory.EXTRA_SAMPLES, index, 0);
            if (type == ASSOCIATED_ALPHA || type == UNASSOCIATED_ALPHA) {
                return index;
            }
        }
        return -1;
    }

    /** As libtiff does, accepts a palette that was written with 8-bit values instead of 16-bit ones. */
    private static int[] readPalette(TiffDirectory tags, int length) {
        int[] values = new int[length];
        Arrays.setAll(values, i -> (int) tags.readValue(TiffDirectory.COLOR_MAP, i, 0) & 0xffff);
        int shift = Arrays.stream(values).allMatch(value -> value <= 0xff) ? 0 : Byte.SIZE;
        return Arrays.stream(values).map(value -> value >> shift).toArray();
    }

    /** Converts {@code pixelCount} interleaved pixels. It may overwrite {@code samples}. */
    void convertRow(int[] samples, int pixelCount, byte[] bgr) {
        for (int x = 0, offset = 0; x < pixelCount; x++, offset += samplesPerPixel) {
            int alpha = alphaIndex < 0 ? maxSample : samples[offset + alphaIndex];
            if (premultiplied && alpha > 0 && photometric != PALETTE) {
                for (int i = offset; i < offset + colorCount; i++) {
                    samples[i] = (int) Math.min(maxSample, ((long) samples[i] * maxSample + alpha / 2) / alpha);
                }
            }
            for (int channel = 0; channel < 3; channel++) {
                int intensity = computeIntensity(samples, offset, channel);
                bgr[3 * x + 2 - channel] = alpha == maxSample
                        ? (byte) intensity
                        : AlphaCompositor.composite(intensity, intensities[alpha], false);
            }
        }
    }

    /** Returns the 8-bit red (0), green (1) or blue (2) intensity of the pixel at {@code offset}. */
    private int computeIntensity(int[] samples, int offset, int channel) {
        return switch (photometric) {
            case RGB -> intensities[samples[offset + channel]];
            case BLACK_IS_ZERO -> intensities[samples[offset]];
            case WHITE_IS_ZERO -> 255 - intensities[samples[offset]];
            case PALETTE -> palette[channel * (maxSample + 1) + samples[offset]];
            default -> (255 - intensities[samples[offset + channel]]) * (255 - intensities[samples[offset + 3]]) / 255;
        };
    }
}
