package dev.mien.benchmarks.geo;

import dev.mien.applications.geo.faces.Appearance;
import dev.mien.applications.geo.faces.Descriptor;
import dev.mien.applications.geo.faces.GeoFace;
import dev.mien.applications.geo.faces.GeoFaces;
import dev.mien.applications.geo.regions.Atlas;
import dev.mien.applications.geo.sphere.Extent;
import dev.mien.core.internal.Preconditions;
import dev.mien.features.photo.Place;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Generates a worldwide collection of any size for timing, from noisy copies of real faces. Each face has a distinct
 * location near one of 3,000 towns with a skewed size distribution, and age increases with latitude.
 */
final class SyntheticWorldFaces {
    private static final int TOWN_COUNT = 3000;
    private static final int TEXTURE_DIMENSION = 300;
    private static final float NOISE_AMPLITUDE = 0.5f;

    private SyntheticWorldFaces() {}

    static GeoFaces generate(GeoFaces realFaces, int count) {
        Random random = new Random(0);
        List<Place> towns = Stream.generate(() -> new Place(random.nextDouble(-45, 62), random.nextDouble(-180, 180)))
                .filter(location -> Atlas.countries().at(location).isPresent())
                .limit(TOWN_COUNT)
                .toList();
        List<GeoFace> byAge = realFaces.faces().stream()
                .sorted(Comparator.comparingDouble(SyntheticPatternGenerator::getAge))
                .toList();
        return realFaces.withFaces(IntStream.range(0, count)
                .mapToObj(photoId -> {
                    Place town = towns.get((int) (TOWN_COUNT * Math.pow(random.nextDouble(), 3)));
                    double standardDeviation = random.nextBoolean() ? 0.1 : 2;
                    Place location = new Place(
                            town.latitude() + standardDeviation * random.nextGaussian(),
                            Extent.wrapLongitude(town.longitude() + standardDeviation * random.nextGaussian()));
                    double ageQuantile = 0.5 * random.nextDouble() + 0.5 * (location.latitude() + 90) / 180;
                    GeoFace face = byAge.get((int) (ageQuantile * byAge.size()));
                    Appearance copy = Appearance.of(
                            addNoise(
                                    face, Descriptor.PCA, realFaces.eigenfaces().count(), random),
                            addNoise(face, Descriptor.HOG, TEXTURE_DIMENSION, random),
                            addNoise(face, Descriptor.LBP, TEXTURE_DIMENSION, random));
                    return new GeoFace(location, photoId, copy, new HashMap<>(face.columns()));
                })
                .toList());
    }

    private static float[] addNoise(GeoFace face, Descriptor descriptor, int dimension, Random random) {
        float[] values = face.appearance().values(descriptor);
        Preconditions.checkArgument(
                values.length == dimension,
                "%s dimension is %d; expected %d. Extract more real faces",
                descriptor,
                values.length,
                dimension);
        SplittableRandom noise = new SplittableRandom(random.nextLong());
        for (int i = 0; i < dimension; i++) {
            values[i] *= 1 + NOISE_AMPLITUDE * (2 * noise.nextFloat() - 1);
        }
        return values;
    }
}
