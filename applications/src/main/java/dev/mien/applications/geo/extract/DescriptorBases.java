package dev.mien.applications.geo.extract;

import dev.mien.applications.geo.faces.Appearance;
import dev.mien.applications.geo.faces.Descriptor;
import dev.mien.applications.geo.faces.Eigenfaces;
import dev.mien.applications.internal.geo.RawDescriptors;
import dev.mien.applications.internal.geo.math.LazyLists;
import dev.mien.core.batch.Batch;
import dev.mien.core.internal.math.NativeMatrix;
import dev.mien.core.math.Pca;
import java.util.List;
import java.util.stream.IntStream;

/** The PCA basis of each {@link Descriptor}. Not thread-safe, because the projection buffers are reused. */
final class DescriptorBases {
    /** The maximum number of faces per call of {@link #projectAll}. */
    static final int BLOCK_SIZE = 64;

    private static final int MAX_TEXTURE_COMPONENT_COUNT = 300;
    private static final int MIN_FACES_PER_COMPONENT = 4;

    private record Basis(Descriptor descriptor, Pca pca, NativeMatrix components, NativeMatrix block) {
        float[][] project(List<RawDescriptors> faces) {
            float[] mean = pca.mean();
            float[] centered = new float[mean.length];
            for (int face = 0; face < faces.size(); face++) {
                float[] row = faces.get(face).getVector(descriptor);
                for (int i = 0; i < row.length; i++) {
                    centered[i] = row[i] - mean[i];
                }
                block.setRow(face, centered);
            }
            return block.firstRows(faces.size()).times(components.transposed()).toRows();
        }
    }

    /** Indexed by descriptor ordinal. */
    private final List<Basis> bases;

    DescriptorBases(List<RawDescriptors> faces, Batch batch) {
        this.bases = batch.map("Finding principal components", List.of(Descriptor.values()), descriptor -> {
            int componentCount = descriptor == Descriptor.PCA
                    ? Eigenfaces.chooseCount(faces.size())
                    : Math.min(MAX_TEXTURE_COMPONENT_COUNT, faces.size() / MIN_FACES_PER_COMPONENT);
            Pca pca = Pca.fit(LazyLists.transform(faces, face -> face.getVector(descriptor)), componentCount);
            return new Basis(
                    descriptor,
                    pca,
                    NativeMatrix.of(pca.components()),
                    new NativeMatrix(BLOCK_SIZE, pca.mean().length));
        });
    }

    Eigenfaces eigenfaces() {
        return Eigenfaces.of(bases.get(0).pca);
    }

    List<Appearance> projectAll(List<RawDescriptors> faces) {
        List<float[][]> values =
                bases.stream().map(basis -> basis.project(faces)).toList();
        return IntStream.range(0, faces.size())
                .mapToObj(face -> Appearance.of(values.get(0)[face], values.get(1)[face], values.get(2)[face]))
                .toList();
    }
}
