package dev.mien.spark;

import dev.mien.core.image.Image;
import dev.mien.core.internal.Seeds;
import dev.mien.features.photo.Png;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Random;

/** Generates synthetic crops: a distinct sum of low-frequency sinusoids for each seed. */
final class SyntheticCrops {
    private static final int SIDE_PIXELS = 64;

    private SyntheticCrops() {}

    /** Returns a PNG whose mean intensity is approximately {@code brightness}, from 0 to 1. */
    static byte[] createPng(long seed, double brightness) {
        double[] waves =
                new Random(Seeds.derive(seed, "waves")).doubles(24, -0.5, 0.5).toArray();
        float[] intensities = new float[SIDE_PIXELS * SIDE_PIXELS];
        for (int i = 0; i < intensities.length; i++) {
            double intensity = brightness;
            for (int wave = 0; wave < waves.length; wave += 3) {
                intensity += 0.03
                        * Math.sin(waves[wave] * (i % SIDE_PIXELS)
                                + waves[wave + 1] * (i / SIDE_PIXELS)
                                + 6 * waves[wave + 2]);
            }
            intensities[i] = 255 * (float) intensity;
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            Png.encode(Png.toBufferedImage(Image.gray(SIDE_PIXELS, SIDE_PIXELS, intensities)), "png", bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
