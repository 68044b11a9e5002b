package dev.mien.applications.internal.geo.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mien.applications.geo.sphere.Cell;
import dev.mien.applications.geo.sphere.Extent;
import dev.mien.features.photo.Place;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SphericalGeometryTest {
    @Test
    void computesGreatCircleDistances() {
        assertThat(computeDistanceDegrees(new Place(0, 179), new Place(0, -179)))
                .isCloseTo(2, within(1e-9));
        assertThat(computeDistanceDegrees(new Place(89, 0), new Place(89, 180))).isCloseTo(2, within(1e-9));
        // Los Angeles to New York is 0.623585 radians in Ed Williams's Aviation Formulary.
        assertThat(Math.toRadians(
                        computeDistanceDegrees(new Place(33.95, -118.4), new Place(40 + 38 / 60.0, -73 - 47 / 60.0))))
                .isCloseTo(0.623585, within(1e-6));
    }

    @Property(seed = "1", tries = 30)
    void kdTreeMatchesBruteForceSearch(@ForAll long seed) {
        Random random = new Random(seed);
        List<Place> places = Stream.generate(
                        () -> random.nextInt(5) == 0 ? new Place(10, 180) : createRandomPlace(random))
                .limit(1 + random.nextInt(400))
                .toList();
        SphericalKdTree tree = new SphericalKdTree(places);
        Place center = createRandomPlace(random);
        List<Integer> withinRadius = new ArrayList<>();

        tree.forEachWithin(center, 40, (vector, placeIndex) -> withinRadius.add(placeIndex));
        int[] nearest = tree.findNearest(center, 7, placeIndex -> placeIndex % 2 == 0);

        assertThat(withinRadius)
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, places.size())
                        .filter(i -> computeDistanceDegrees(center, places.get(i)) <= 40)
                        .boxed()
                        .toList());
        assertThat(Arrays.stream(nearest)
                        .mapToDouble(i -> computeDistanceDegrees(center, places.get(i)))
                        .toArray())
                .containsExactly(IntStream.range(0, places.size())
                        .filter(i -> i % 2 == 0)
                        .mapToDouble(i -> computeDistanceDegrees(center, places.get(i)))
                        .sorted()
                        .limit(7)
                        .toArray());
    }

    @Property(seed = "1")
    void cellContainsLocationWithinCoordinateBounds(@ForAll long seed) {
        Random random = new Random(seed);
        Place place = createRandomPlace(random);

        Extent bounds = Cell.of(place, random.nextDouble(0.001, 45)).extent();

        assertThat(List.of(-90.0, bounds.south(), place.latitude(), bounds.north(), 90.0))
                .isSorted();
        assertThat(List.of(-180.0, bounds.west(), place.longitude(), bounds.east(), 180.0))
                .isSorted();
    }

    @Test
    void boundaryCoordinatesMapToValidCells() {
        assertThat(Cell.of(new Place(90, 180), 5).extent()).isEqualTo(new Extent(-180, 85, -175, 90));
        assertThat(Cell.of(new Place(51.3, -0.1), 0.1).extent()).isEqualTo(new Extent(-0.1, 51.3, 0, 51.4));
    }

    @Test
    void extentCrossesAntimeridianWhenNarrower() {
        assertThat(Extent.around(List.of(new Place(-20, 175), new Place(-10, -170))))
                .isEqualTo(new Extent(175, -20, 190, -10));
    }

    private static Place createRandomPlace(Random random) {
        return new Place(random.nextDouble(-90, 90), random.nextDouble(-180, 180));
    }

    private static double computeDistanceDegrees(Place a, Place b) {
        return UnitVector3.of(a).angleDegreesTo(UnitVector3.of(b));
    }
}
