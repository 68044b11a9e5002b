package dev.mien.classifiers.powerset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mien.core.math.LinearMap;
import dev.mien.core.math.SparseVector;
import dev.mien.testing.RandomArrays;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class GramMatrixEmbeddingTest {
    @Property(seed = "1", tries = 25)
    void embeddingPreservesDistancesAndLinearMaps(
            @ForAll @IntRange(min = 1, max = 12) int distinctCount,
            @ForAll @IntRange(min = 20, max = 2500) int length,
            @ForAll long seed) {
        Random random = new Random(seed);
        List<SparseVector> faces = new ArrayList<>();
        for (int n = 0; n < distinctCount; n++) {
            faces.add(SparseVector.of(RandomArrays.generateSparse(length, random)));
        }
        faces.add(faces.get(0));

        GramMatrixEmbedding embedding = new GramMatrixEmbedding(faces);

        List<SparseVector> coordinates = embedding.computeCoordinates();
        int rank = coordinates.get(0).length();
        LinearMap map = LinearMap.builder(rank, 1)
                .output(0, RandomArrays.generateGaussian(rank, random), 3)
                .build();
        for (int n = 0; n < faces.size(); n++) {
            assertThat(computeDistance(coordinates.get(n), coordinates.get(0)))
                    .isCloseTo(computeDistance(faces.get(n), faces.get(0)), within(1e-2));
            assertThat(embedding.toFeatureSpace(map).apply(faces.get(n)))
                    .containsExactly(map.apply(coordinates.get(n)), within(1e-2f));
        }
    }

    private static double computeDistance(SparseVector a, SparseVector b) {
        float[] difference = a.toArray();
        b.addTo(difference, -1);
        return Math.sqrt(RandomArrays.dot(difference, difference));
    }
}
