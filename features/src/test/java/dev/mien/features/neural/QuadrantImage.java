package dev.mien.features.neural;

import dev.mien.core.image.Image;

/** An input of the synthetic networks whose quadrants each have one color. */
final class QuadrantImage {
    static final Image IMAGE = createImage();

    private QuadrantImage() {}

    /** Returns the intensity of a color channel, in the quadrant with the given row-major index. */
    static int getIntensity(int channel, int quadrant) {
        return 10 + 70 * channel + 25 * quadrant;
    }

    private static Image createImage() {
        byte[] pixels = new byte[112 * 112 * 3];
        for (int i = 0; i < pixels.length; i++) {
            pixels[i] = (byte) getIntensity(i % 3, i / 3 / 112 / 56 * 2 + i / 3 % 112 / 56);
        }
        return Image.rgb(112, 112, pixels);
    }
}
