package dev.mien.features.photo;

/** Composites pixels over mid-gray, so that transparent content reaches neither detectors nor output images. */
final class AlphaCompositor {
    private static final int BACKGROUND_INTENSITY = 128;
    private static final int OPAQUE = 255;

    private AlphaCompositor() {}

    /**
     * Composites one sample over the background. All values are in [0, 255].
     *
     * @param premultiplied whether {@code intensity} is premultiplied by {@code alpha}
     */
    static byte composite(int intensity, int alpha, boolean premultiplied) {
        int foreground = premultiplied ? Math.min(intensity, alpha) * OPAQUE : intensity * alpha;
        return (byte) ((foreground + BACKGROUND_INTENSITY * (OPAQUE - alpha) + OPAQUE / 2) / OPAQUE);
    }

    /** Converts interleaved RGBA samples, which are not premultiplied, to RGB. */
    static byte[] compositeRgba(byte[] rgba) {
        byte[] rgb = new byte[rgba.length / 4 * 3];
        for (int from = 0, to = 0; from < rgba.length; from += 4) {
            for (int i = from; i < from + 3; i++) {
                rgb[to++] = composite(Byte.toUnsignedInt(rgba[i]), Byte.toUnsignedInt(rgba[from + 3]), false);
            }
        }
        return rgb;
    }
}
