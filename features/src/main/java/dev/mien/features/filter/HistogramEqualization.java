package dev.mien.features.filter;

import dev.mien.core.image.Image;
import dev.mien.core.store.Codec;
import java.util.Arrays;

/** Maps each intensity through the cumulative histogram, with the darkest at 0. A constant image is unchanged. */
record HistogramEqualization() implements FaceFilter {
    static final Codec<HistogramEqualization> CODEC = Codec.of(
            "equalisation", HistogramEqualization.class, (filter, out) -> {}, in -> new HistogramEqualization());

    @Override
    public Image apply(Image face) {
        float[] intensities = face.luminance();
        int[] cumulativeCounts = new int[256];
        for (float intensity : intensities) {
            cumulativeCounts[Math.round(intensity)]++;
        }
        int darkestCount = Arrays.stream(cumulativeCounts)
                .filter(count -> count > 0)
                .findFirst()
                .orElseThrow();
        for (int intensity = 1; intensity < cumulativeCounts.length; intensity++) {
            cumulativeCounts[intensity] += cumulativeCounts[intensity - 1];
        }
        for (int i = 0; darkestCount < intensities.length && i < intensities.length; i++) {
            intensities[i] = 255f
                    * (cumulativeCounts[Math.round(intensities[i])] - darkestCount)
                    / (intensities.length - darkestCount);
        }
        return Image.gray(face.width(), face.height(), intensities);
    }

    @Override
    public String id() {
        return CODEC.id();
    }
}
