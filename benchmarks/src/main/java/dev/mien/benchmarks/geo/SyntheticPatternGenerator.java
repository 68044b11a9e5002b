package dev.mien.benchmarks.geo;

import dev.mien.applications.geo.extract.GeoExtractor;
import dev.mien.applications.geo.faces.GeoFace;
import dev.mien.applications.geo.faces.GeoFaces;
import dev.mien.applications.geo.photos.GeoPhoto;
import dev.mien.applications.geo.photos.GeoPhotos;
import dev.mien.applications.internal.geo.math.UnitVector3;
import dev.mien.benchmarks.harness.BenchmarkInputs;
import dev.mien.features.photo.Place;
import dev.mien.models.BundledDetector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Assigns synthetic locations to real faces, in patterns with a known ground truth. */
final class SyntheticPatternGenerator {
    /** A center for which the square spans the antimeridian. */
    static final Place ANTIMERIDIAN = new Place(-17, 180);

    /** The side length of the square that contains the locations. */
    private static final double SIDE_DEGREES = 25;

    private static final double PURITY = 0.9;
    private static final int ADULT_AGE = 18;

    private final UnitVector3 center;
    private final UnitVector3 east;
    private final UnitVector3 north;
    private final Random random;

    SyntheticPatternGenerator(Place center, long seed) {
        this.center = UnitVector3.of(center);
        this.east = UnitVector3.eastAt(center);
        this.north = UnitVector3.northAt(center);
        this.random = new Random(seed);
    }

    /**
     * Extracts the faces of up to {@code maxCount} UTKFace photos, with age and gender, at one placeholder location.
     */
    static GeoFaces loadUtkFaces(BenchmarkInputs inputs, int maxCount) throws IOException {
        GeoPhotos dataset =
                GeoPhotos.csv(inputs.resolveData("utkface/labels.csv")).withAttributes(List.of("age", "gender"));
        List<GeoPhoto> photos = new ArrayList<>(dataset.photos());
        Collections.shuffle(photos, new Random(0));
        return GeoExtractor.builder(BundledDetector.detector())
                .cropped(true)
                .build()
                .extract(
                        new GeoPhotos(
                                photos.stream()
                                        .limit(maxCount)
                                        // Distinct person ids keep the young children, whom the identity embedding
                                        // confuses.
                                        .map(photo -> new GeoPhoto(
                                                        photo.file(),
                                                        Optional.empty(),
                                                        Optional.of(photo.file().toString()),
                                                        photo.tags(),
                                                        photo.columns())
                                                .at(ANTIMERIDIAN))
                                        .toList(),
                                dataset.attributes(),
                                List.of(),
                                List.of()),
                        inputs.createBatch());
    }

    /** Randomly permutes the faces over their locations. Region columns stay with the locations. */
    static GeoFaces permuteLocations(GeoFaces faces, long seed) {
        List<GeoFace> permuted = new ArrayList<>(faces.faces());
        Collections.shuffle(permuted, new Random(seed));
        return faces.withFaces(IntStream.range(0, permuted.size())
                .mapToObj(i -> {
                    Map<String, String> columns = new HashMap<>(permuted.get(i).columns());
                    faces.regions()
                            .forEach(region -> columns.put(
                                    region, faces.faces().get(i).column(region).orElseThrow()));
                    return new GeoFace(
                            faces.faces().get(i).place(),
                            permuted.get(i).photo(),
                            permuted.get(i).appearance(),
                            columns);
                })
                .toList());
    }

    static double getAge(GeoFace face) {
        return Double.parseDouble(face.column("age").orElseThrow());
    }

    /**
     * Locates the faces so that age increases along {@code azimuth}, and uniformly at random across it. The attributes
     * are removed, so only appearance carries the signal.
     */
    GeoFaces generateGradient(GeoFaces faces, double azimuth) {
        List<GeoFace> byAge = new ArrayList<>(faces.faces());
        Collections.shuffle(byAge, random);
        byAge.sort(Comparator.comparingDouble(SyntheticPatternGenerator::getAge));
        double sine = Math.sin(Math.toRadians(azimuth));
        double cosine = Math.cos(Math.toRadians(azimuth));
        return faces.withAttributes(List.of())
                .withFaces(IntStream.range(0, byAge.size())
                        .mapToObj(rank -> {
                            double along = (rank + 0.5) / byAge.size() - 0.5;
                            double across = random.nextDouble() - 0.5;
                            return byAge.get(rank)
                                    .at(toPlace(along * sine + across * cosine, along * cosine - across * sine));
                        })
                        .toList());
    }

    /** Returns the angle to the gradient, from 0 to 90 degrees. The true azimuth varies with {@code location}. */
    double computeAzimuthError(double gradientAzimuth, Place location, double estimatedAzimuth) {
        ToDoubleFunction<UnitVector3> projection = axis -> Math.sin(Math.toRadians(gradientAzimuth)) * east.dot(axis)
                + Math.cos(Math.toRadians(gradientAzimuth)) * north.dot(axis);
        double expectedAzimuth = Math.toDegrees(Math.atan2(
                projection.applyAsDouble(UnitVector3.eastAt(location)),
                projection.applyAsDouble(UnitVector3.northAt(location))));
        return Math.abs(Math.IEEEremainder(estimatedAzimuth - expectedAzimuth, 180));
    }

    /**
     * Locates 90% of the children, women and men in one {@linkplain #findRegion region} each, and the others uniformly.
     */
    GeoFaces generateRegions(GeoFaces faces) {
        return faces.withRegions(List.of("region"))
                .withFaces(faces.faces().stream()
                        .map(face -> {
                            int targetRegion = getAge(face) < ADULT_AGE
                                    ? 0
                                    : face.column("gender").orElseThrow().equals("female") ? 1 : 2;
                            boolean isNoise = random.nextDouble() > PURITY;
                            Place location = Stream.generate(
                                            () -> toPlace(random.nextDouble() - 0.5, random.nextDouble() - 0.5))
                                    .filter(candidate -> isNoise || findRegion(candidate) == targetRegion)
                                    .findFirst()
                                    .orElseThrow();
                            Map<String, String> columns = new HashMap<>(face.columns());
                            columns.put("region", "" + findRegion(location));
                            return new GeoFace(location, face.photo(), face.appearance(), columns);
                        })
                        .toList());
    }

    /**
     * Returns 0 in a central disk, and 1 or 2 on either side of an oblique line. A partition by distance alone does not
     * produce these shapes.
     */
    int findRegion(Place location) {
        UnitVector3 position = UnitVector3.of(location);
        if (center.angleDegreesTo(position) < 0.25 * SIDE_DEGREES) {
            return 0;
        }
        return position.dot(east) > 0.5 * position.dot(north) ? 1 : 2;
    }

    /** Converts offsets from the center, as fractions of the side length, to a location. */
    private Place toPlace(double eastward, double northward) {
        double a = Math.toRadians(SIDE_DEGREES * eastward);
        double b = Math.toRadians(SIDE_DEGREES * northward);
        double x = center.x() + a * east.x() + b * north.x();
        double y = center.y() + a * east.y() + b * north.y();
        double z = center.z() + a * east.z() + b * north.z();
        return new Place(Math.toDegrees(Math.atan2(z, Math.hypot(x, y))), Math.toDegrees(Math.atan2(y, x)));
    }
}
