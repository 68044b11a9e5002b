package dev.mien.applications.dataset;

import dev.mien.applications.internal.dataset.NearDuplicateDetector;
import dev.mien.core.image.Eyes;
import dev.mien.core.image.Point;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.math.SparseVector;
import dev.mien.core.store.Codec;
import dev.mien.core.store.Codecs;
import dev.mien.core.store.Section;
import java.util.List;
import java.util.Optional;

/**
 * The cacheable result of extracting one face.
 *
 * @param thumbnailDescriptor the L2-normalized thumbnail that {@link NearDuplicateDetector} compares
 * @param embedding the identity embedding, if the face is to be grouped by it
 */
record ExtractedFace(
        SparseVector features, SparseVector thumbnailDescriptor, Eyes eyes, Optional<SparseVector> embedding) {
    static final Codecs CODECS = Codecs.of(
            SparseVector.CODEC,
            Codec.of(
                    "described-face",
                    ExtractedFace.class,
                    ExtractedFace::write,
                    in -> new ExtractedFace(
                            in.part("features", SparseVector.class),
                            in.part("likeness", SparseVector.class),
                            decodeEyes(in.floats("eyes")),
                            in.has("embedding")
                                    ? Optional.of(in.part("embedding", SparseVector.class))
                                    : Optional.empty())));

    private void write(Section.Writer out) {
        out.part("features", features)
                .part("likeness", thumbnailDescriptor)
                .floats("eyes", Point.toCoordinates(List.of(eyes.left(), eyes.right())));
        embedding.ifPresent(values -> out.part("embedding", values));
    }

    private static Eyes decodeEyes(float[] coordinates) {
        Preconditions.checkArgument(coordinates.length == 4, "eyes has %d coordinates; expected 4", coordinates.length);
        List<Point> points = Point.listOf(coordinates);
        return new Eyes(points.get(0), points.get(1));
    }
}
