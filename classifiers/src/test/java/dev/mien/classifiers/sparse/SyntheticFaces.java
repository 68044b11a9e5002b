package dev.mien.classifiers.sparse;

import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Sample;
import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.internal.Seeds;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;

/** Synthetic faces: each person is a distinct sum of sinusoids, and each image adds Gaussian noise. */
final class SyntheticFaces {
    static final int WIDTH = 24;
    static final int HEIGHT = 30;
    static final FeatureSpace SPACE = FeatureSpace.of("synthetic", 1, WIDTH * HEIGHT);

    private SyntheticFaces() {}

    static AlsrTrainer.Builder createTrainerBuilder() {
        return SparseRepClassifier.alsr(WIDTH, HEIGHT)
                .grid(5, 4, 0)
                .squares(6, 1)
                .atoms(4)
                .shortlist(80);
    }

    static FeatureVector generateFace(int person, int imageIndex) {
        double[] waves = new Random(Seeds.derive(person, "person"))
                .doubles(18, -1.5, 1.5)
                .toArray();
        Random noise = new Random(Seeds.derive(person, "picture " + imageIndex));
        return renderImage((x, y) -> {
            double intensity = 0.5 + 0.02 * noise.nextGaussian();
            for (int wave = 0; wave < waves.length; wave += 3) {
                intensity += 0.06 * Math.sin(waves[wave] * x + waves[wave + 1] * y + 2 * waves[wave + 2]);
            }
            return intensity;
        });
    }

    static FeatureVector renderImage(ToDoubleBiFunction<Integer, Integer> intensity) {
        float[] pixels = new float[SPACE.length()];
        for (int i = 0; i < pixels.length; i++) {
            pixels[i] = (float) intensity.applyAsDouble(i % WIDTH, i / WIDTH);
        }
        return FeatureVector.of(SPACE, pixels);
    }

    /** Combines the rows of {@code upper} above {@code row} with the remaining rows of {@code lower}. */
    static FeatureVector spliceAtRow(FeatureVector upper, FeatureVector lower, int row) {
        float[] pixels = lower.toArray();
        System.arraycopy(upper.toArray(), 0, pixels, 0, row * WIDTH);
        return FeatureVector.of(SPACE, pixels);
    }

    static LabelledFeatures generateGallery(int personCount, int imagesPerPerson) {
        return generateGallery(personCount, imagesPerPerson, SyntheticFaces::generateFace);
    }

    /** Generates a gallery with the labels "p0", "p1" and so on. */
    static LabelledFeatures generateGallery(
            int personCount, int imagesPerPerson, BiFunction<Integer, Integer, FeatureVector> generator) {
        return LabelledFeatures.of(IntStream.range(0, personCount * imagesPerPerson)
                .mapToObj(i -> new Sample(
                        generator.apply(i / imagesPerPerson, i % imagesPerPerson), "p" + i / imagesPerPerson, "" + i))
                .toList());
    }
}
