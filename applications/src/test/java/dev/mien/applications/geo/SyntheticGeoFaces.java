package dev.mien.applications.geo;

import dev.mien.applications.geo.faces.Appearance;
import dev.mien.applications.geo.faces.Eigenfaces;
import dev.mien.applications.geo.faces.GeoFace;
import dev.mien.applications.geo.faces.GeoFaces;
import dev.mien.applications.geo.sphere.Extent;
import dev.mien.core.image.Image;
import dev.mien.core.internal.Seeds;
import dev.mien.core.math.Pca;
import dev.mien.features.photo.Place;
import dev.mien.testing.RandomArrays;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Generates synthetic faces with four eigenface coefficients. */
final class SyntheticGeoFaces {
    static final Eigenfaces EIGENFACES = Eigenfaces.of(Pca.fit(
            List.of(RandomArrays.generateRows(
                    8, Eigenfaces.row(Image.rgb(200, 200, new byte[120_000])).length, new Random(0))),
            4));

    private SyntheticGeoFaces() {}

    /**
     * Creates faces in a 20-degree square across the antimeridian. The third coefficient increases to the northeast,
     * and "hat" is "yes" east of longitude 176, with 5% label noise.
     */
    static GeoFaces createPacificGradient(int count, long seed) {
        Random random = new Random(seed);
        return of(Stream.generate(() -> {
                            double north = random.nextDouble(-10, 10);
                            double east = random.nextDouble(-10, 10);
                            float[] coefficients = RandomArrays.generateGaussian(4, random);
                            coefficients[2] += (float) (0.3 * (north + east));
                            return createFace(
                                    new Place(north, Extent.wrapLongitude(180 + east)),
                                    coefficients,
                                    Map.of(
                                            "hat",
                                            east > -4 ^ random.nextInt(20) == 0 ? "yes" : "no",
                                            "side",
                                            north + east > 0 ? "north-east" : "south-west"),
                                    random);
                        })
                        .limit(count)
                        .toList())
                .withRegions(List.of("side"));
    }

    /** Creates {@code count} faces with random coefficients at one location. */
    static List<GeoFace> createAt(Place place, int count, Map<String, String> columns) {
        Random random = new Random(Seeds.derive(count, place.toString(), new TreeMap<>(columns).toString()));
        return Stream.generate(() -> createFace(place, RandomArrays.generateGaussian(4, random), columns, random))
                .limit(count)
                .toList();
    }

    static GeoFaces of(List<GeoFace> faces) {
        return GeoFaces.of(EIGENFACES, faces).withAttributes(List.of("hat"));
    }

    static GeoFaces concatenate(Stream<List<GeoFace>> groups) {
        return of(groups.flatMap(List::stream).toList());
    }

    static GeoFaces permuteLocations(GeoFaces faces) {
        List<GeoFace> permuted = new ArrayList<>(faces.faces());
        Collections.shuffle(permuted, new Random(0));
        return faces.withFaces(IntStream.range(0, permuted.size())
                .mapToObj(i -> permuted.get(i).at(faces.faces().get(i).place()))
                .toList());
    }

    private static GeoFace createFace(Place place, float[] coefficients, Map<String, String> columns, Random random) {
        return new GeoFace(place, random.nextLong(), Appearance.of(coefficients), columns);
    }
}
