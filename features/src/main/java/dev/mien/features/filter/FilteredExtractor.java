package dev.mien.features.filter;

import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.image.Image;
import dev.mien.core.store.Codec;
import dev.mien.features.extract.FeatureExtractor;
import dev.mien.features.extract.Trace;
import dev.mien.features.internal.Closeables;
import java.util.List;

/** Applies a filter and then an extractor. */
record FilteredExtractor(FaceFilter filter, FeatureExtractor extractor) implements FeatureExtractor, AutoCloseable {
    static final Codec<FilteredExtractor> CODEC = Codec.of(
            "filtered-extractor",
            FilteredExtractor.class,
            (filtered, out) -> out.part("filter", filtered.filter).part("extractor", filtered.extractor),
            in -> new FilteredExtractor(
                    in.part("filter", FaceFilter.class), in.part("extractor", FeatureExtractor.class)));

    @Override
    public FeatureSpace space(int width, int height) {
        FeatureSpace unfiltered = extractor.space(width, height);
        return new FeatureSpace(filter.id() + " then " + unfiltered.id(), unfiltered.channelLengths());
    }

    @Override
    public FeatureVector extract(Image face) {
        return new FeatureVector(
                space(face.width(), face.height()),
                extractor.extract(filter.apply(face)).values());
    }

    @Override
    public void trace(Image face, float[] attributions, Trace trace) {
        extractor.trace(filter.apply(face), attributions, trace);
    }

    @Override
    public void close() {
        Closeables.closeAll(List.of(filter, extractor));
    }
}
