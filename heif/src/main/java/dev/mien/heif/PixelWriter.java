package dev.mien.heif;

import dev.mien.heif.Tile.Role;
import java.awt.Rectangle;

/** Writes decoded tiles into an array of interleaved RGB pixels, or RGBA pixels that are not premultiplied. */
final class PixelWriter {
    private static final int OPAQUE = 255;

    private final byte[] pixels;
    private final int width;
    private final int channels;

    PixelWriter(byte[] pixels, int width, int channels) {
        this.pixels = pixels;
        this.width = width;
        this.channels = channels;
    }

    void writeTile(Tile tile, Frame frame) {
        if (tile.role() == Role.COLOR) {
            writeColor(tile, frame);
        } else {
            writeAlpha(tile, frame);
        }
    }

    private void writeColor(Tile tile, Frame frame) {
        ColorDescription color =
                tile.color().map(declared -> declared.mergeWith(frame.color())).orElse(frame.color());
        int planeCount = frame.planes().size();
        ColorConverter converter = new ColorConverter(color, frame.bitDepth(), planeCount == 1);
        Rectangle region = tile.region();
        int[][] components = new int[3][region.width];
        for (int y = 0; y < region.height; y++) {
            for (int plane = 0; plane < planeCount; plane++) {
                frame.readRow(plane, region.x, region.y + y, components[plane]);
            }
            converter.convertRow(components, pixels, computeRowOffset(tile, y), channels);
        }
    }

    /** An alpha plane always has the full range, regardless of its bitstream's color description. */
    private void writeAlpha(Tile tile, Frame frame) {
        int maxSample = (1 << frame.bitDepth()) - 1;
        Rectangle region = tile.region();
        int[] samples = new int[region.width];
        for (int y = 0; y < region.height; y++) {
            frame.readRow(0, region.x, region.y + y, samples);
            int offset = computeRowOffset(tile, y);
            for (int sample : samples) {
                int alpha = rescaleToByte(sample, maxSample);
                if (tile.role() == Role.PREMULTIPLIED_ALPHA && alpha > 0) {
                    for (int i = offset; i < offset + 3; i++) {
                        pixels[i] = (byte) rescaleToByte(Byte.toUnsignedInt(pixels[i]), alpha);
                    }
                }
                pixels[offset + 3] = (byte) alpha;
                offset += channels;
            }
        }
    }

    /** Maps [0, {@code maxValue}] to [0, 255], with rounding and saturation. */
    private static int rescaleToByte(int value, int maxValue) {
        return Math.min(OPAQUE, (value * OPAQUE + maxValue / 2) / maxValue);
    }

    private int computeRowOffset(Tile tile, int y) {
        return ((tile.outputY() + y) * width + tile.outputX()) * channels;
    }
}
