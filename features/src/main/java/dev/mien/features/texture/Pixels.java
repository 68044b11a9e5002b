package dev.mien.features.texture;

import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.image.Image;
import dev.mien.core.internal.math.L2Normalizer;
import dev.mien.core.store.Codec;
import dev.mien.features.extract.FeatureExtractor;
import dev.mien.features.extract.Trace;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Uses a face's pixel intensities in row-major order as a single feature channel. To reduce the dimension, align to a
 * smaller size.
 */
public final class Pixels implements FeatureExtractor {
    /** The model file codec. */
    public static final Codec<Pixels> CODEC = Codec.of(
            "pixels",
            Pixels.class,
            (pixels, out) -> out.text("scaling", pixels.scaling.name()),
            in -> new Pixels(Scaling.parse(in.text("scaling"))));

    private enum Scaling {
        RAW,
        UNIT,
        STANDARDISED;

        static Scaling parse(String name) {
            return Arrays.stream(values())
                    .filter(scaling -> scaling.name().equals(name))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException(
                            "scaling is \"" + name + "\", but must be one of " + Arrays.toString(values())));
        }
    }

    private final Scaling scaling;

    private Pixels(Scaling scaling) {
        this.scaling = scaling;
    }

    /** {@return an extractor of intensities from 0 (black) to 1 (white)} */
    public static Pixels raw() {
        return new Pixels(Scaling.RAW);
    }

    /** {@return an extractor of L2-normalized intensities, as sparse representation classifiers require} */
    public static Pixels unitLength() {
        return new Pixels(Scaling.UNIT);
    }

    /** {@return an extractor of mean-centered, L2-normalized intensities, invariant to brightness and contrast} */
    public static Pixels standardised() {
        return new Pixels(Scaling.STANDARDISED);
    }

    @Override
    public FeatureSpace space(int width, int height) {
        String id = "pixels-" + width + "x" + height + "-" + scaling.name().toLowerCase(Locale.ROOT);
        return FeatureSpace.of(id, 1, Math.multiplyExact(width, height));
    }

    @Override
    public FeatureVector extract(Image face) {
        float[] values = face.luminance();
        float mean = scaling == Scaling.STANDARDISED
                ? (float) IntStream.range(0, values.length)
                        .mapToDouble(i -> values[i])
                        .average()
                        .orElseThrow()
                : 0;
        for (int i = 0; i < values.length; i++) {
            values[i] = (values[i] - mean) / 255;
        }
        return FeatureVector.of(
                space(face.width(), face.height()),
                scaling == Scaling.RAW ? values : L2Normalizer.normalizeInPlace(values));
    }

    @Override
    public void trace(Image face, float[] attributions, Trace trace) {
        for (int i = 0; i < attributions.length; i++) {
            trace.add(i % face.width(), i / face.width(), attributions[i]);
        }
    }

    @Override
    public String toString() {
        return "Pixels[scaling=" + scaling + "]";
    }
}
