package dev.mien.features.filter;

import dev.mien.core.image.Image;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.store.Codec;
import dev.mien.core.store.Codecs;
import java.util.BitSet;

/** Masks hair and background. The fill is the interior mean, which minimizes the gradient at the boundary. */
record EllipticalMask(double width, double height) implements FaceFilter {
    static final Codec<EllipticalMask> CODEC = Codec.of(
            "elliptical-mask",
            EllipticalMask.class,
            (mask, out) -> out.number("width", mask.width).number("height", mask.height),
            in -> new EllipticalMask(in.number("width"), in.number("height")));

    EllipticalMask {
        Preconditions.checkInRange("width", width, 0.2, 1.5);
        Preconditions.checkInRange("height", height, 0.2, 1.5);
    }

    @Override
    public Image apply(Image face) {
        byte[] pixels = face.pixels();
        int channels = face.channels();
        int area = face.width() * face.height();
        BitSet inside = new BitSet(area);
        for (int i = 0; i < area; i++) {
            int row = i / face.width();
            double x = (2.0 * (i % face.width()) + 1) / face.width() - 1;
            double y = (2.0 * row + 1) / face.height() - 1;
            inside.set(i, x * x / (width * width) + y * y / (height * height) <= 1);
        }
        for (int channel = 0; channel < channels; channel++) {
            int offset = channel;
            double mean = inside.stream()
                    .map(i -> Byte.toUnsignedInt(pixels[i * channels + offset]))
                    .average()
                    .orElse(0);
            for (int i = inside.nextClearBit(0); i < area; i = inside.nextClearBit(i + 1)) {
                pixels[i * channels + channel] = (byte) Math.round(mean);
            }
        }
        return Image.of(face.width(), face.height(), channels, pixels);
    }

    @Override
    public String id() {
        return CODEC.id() + "-" + Codecs.of(CODEC).fingerprint(this);
    }
}
