package dev.mien.applications.geo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import dev.mien.applications.geo.appearance.DirectionField;
import dev.mien.applications.geo.appearance.FaceClusters;
import dev.mien.applications.geo.appearance.GlobalCca;
import dev.mien.applications.geo.attributes.AttributeMaps;
import dev.mien.applications.geo.attributes.RegionShares;
import dev.mien.applications.geo.chance.Chance;
import dev.mien.applications.geo.classify.Affinities;
import dev.mien.applications.geo.classify.Learner;
import dev.mien.applications.geo.faces.Appearance;
import dev.mien.applications.geo.faces.Descriptor;
import dev.mien.applications.geo.faces.GeoFace;
import dev.mien.applications.geo.faces.GeoFaces;
import dev.mien.applications.geo.regions.Atlas;
import dev.mien.applications.geo.sphere.Cell;
import dev.mien.applications.geo.sphere.Extent;
import dev.mien.applications.geo.survey.AverageFace;
import dev.mien.applications.geo.survey.CellMap;
import dev.mien.applications.geo.survey.Division;
import dev.mien.applications.geo.survey.Scale;
import dev.mien.applications.geo.zones.Zone;
import dev.mien.applications.internal.geo.math.GaussianSmoother;
import dev.mien.applications.internal.geo.math.KeyedVectorSums;
import dev.mien.features.photo.Place;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class GeoAnalysisTest {
    private static final GeoFaces PACIFIC = SyntheticGeoFaces.createPacificGradient(1600, 1);
    private static final GeoAnalysis PATTERNED =
            GeoAnalysis.builder().scale(Scale.PAPER).build(PACIFIC);
    private static final GeoAnalysis PERMUTED =
            GeoAnalysis.builder().scale(Scale.PAPER).build(SyntheticGeoFaces.permuteLocations(PACIFIC));
    private static final Place PARIS = new Place(48.86, 2.35);
    private static final Place TOKYO = new Place(35.68, 139.69);

    @Test
    void localAverageEqualsGaussianWeightedMean() {
        Cell cell = Cell.of(new Place(1, -179), 5);
        double totalWeight = 0;
        double sum = 0;
        for (GeoFace face : PACIFIC.faces()) {
            double a = Math.toRadians(face.place().latitude());
            double b = Math.toRadians(2.5);
            double degrees = Math.toDegrees(Math.acos(Math.sin(a) * Math.sin(b)
                    + Math.cos(a)
                            * Math.cos(b)
                            * Math.cos(Math.toRadians(face.place().longitude() + 177.5))));
            totalWeight += Math.exp(-degrees * degrees / 25);
            sum += Math.exp(-degrees * degrees / 25) * face.coefficients()[2];
        }

        AverageFace average = PATTERNED.localAverages().faces().get(cell);

        assertThat(average.weight()).isCloseTo(totalWeight, within(0.05));
        assertThat((double) average.coefficients()[2]).isCloseTo(sum / totalWeight, within(1e-3));
    }

    @Test
    void omitsLocalAverageBelowMinTotalWeight() {
        Place center = new Place(2.5, 2.5);
        GeoFaces faces = SyntheticGeoFaces.concatenate(Stream.of(
                SyntheticGeoFaces.createAt(center, 51, Map.of()),
                SyntheticGeoFaces.createAt(new Place(52.5, 2.5), 49, Map.of())));

        assertThat(GeoAnalysis.builder()
                        .scale(Scale.PAPER)
                        .build(faces)
                        .localAverages()
                        .faces())
                .containsOnlyKeys(Cell.of(center, 5));
    }

    @Test
    void contrastsAndFractionsMatchCountRatios() {
        GeoAnalysis analysis = GeoAnalysis.of(SyntheticGeoFaces.concatenate(Stream.of(
                SyntheticGeoFaces.createAt(PARIS, 30, Map.of("hat", "yes")),
                SyntheticGeoFaces.createAt(PARIS, 20, Map.of("hat", "no")),
                SyntheticGeoFaces.createAt(PARIS, 5, Map.of()),
                SyntheticGeoFaces.createAt(TOKYO, 19, Map.of("hat", "no")),
                SyntheticGeoFaces.createAt(TOKYO, 9, Map.of()))));

        CellMap contrast = analysis.attribute("Hat").contrast("YES", "no");
        RegionShares regionFractions =
                analysis.by(Division.of(Atlas.countries())).shares("hat");

        assertThat(contrast.at(PARIS)).hasValue((30 - 20) / (30 + 20 + 20.0));
        assertThat(contrast.at(TOKYO)).isEmpty();
        assertThat(regionFractions.regions()).containsExactly("France");
        assertThat(regionFractions.share("France", "yes")).isEqualTo(0.6);
        assertThat(analysis.by(Division.of(Atlas.continents())).counts())
                .containsExactly(entry("Asia", 28), entry("Europe", 55));
    }

    @ParameterizedTest
    @CsvSource({
        "1, 37, 0, ''",
        "40, 0, 0, ''",
        "19, 400, 0, ''",
        "20, 20, 0, yes no",
        "30, 25, 1, yes",
        "30, 10, 10, yes",
        "20, 21, 22, yes no cap"
    })
    void suppressesSmallAndDerivableValueCounts(int yesCount, int noCount, int capCount, String expectedValues) {
        List<String> values = List.of("yes", "no", "cap");
        List<Integer> counts = List.of(yesCount, noCount, capCount);
        GeoAnalysis analysis = GeoAnalysis.of(SyntheticGeoFaces.concatenate(IntStream.range(0, 3)
                .boxed()
                .flatMap(i -> Stream.of(
                        SyntheticGeoFaces.createAt(PARIS, counts.get(i), Map.of("hat", values.get(i))),
                        SyntheticGeoFaces.createAt(TOKYO, 20, Map.of("hat", values.get(i)))))));
        AttributeMaps maps = analysis.attribute("hat");
        RegionShares regions = analysis.by(Division.of(Atlas.countries())).shares("hat");

        for (String value : values) {
            if (expectedValues.contains(value)) {
                double expected = (double) counts.get(values.indexOf(value)) / (yesCount + noCount + capCount);
                assertThat(maps.share(value).at(PARIS)).hasValue(expected);
                assertThat(regions.share("France", value)).isEqualTo(expected);
            } else {
                assertThat(maps.share(value).at(PARIS)).isEmpty();
                assertThatIllegalArgumentException().isThrownBy(() -> regions.share("France", value));
            }
        }
        assertThat(maps.contrast("yes", "no").at(PARIS).isPresent()).isEqualTo(expectedValues.contains("yes no"));
    }

    @Test
    void lineAboveSignificanceLevelIsNotSignificant() {
        Cell significantCell = Cell.of(PARIS, 5);
        DirectionField field = new DirectionField(new TreeMap<>(Map.of(
                significantCell,
                new DirectionField.Line(0, 0.5, new Chance(0.01, 100)),
                Cell.of(TOKYO, 5),
                new DirectionField.Line(0, 0.5, new Chance(0.04, 100)))));

        assertThat(field.significantLines()).containsOnlyKeys(significantCell);
    }

    @ParameterizedTest
    @ValueSource(ints = {130, 170, 210, 250, 300})
    void everySuperClusterHasMembers(int faceCount) {
        FaceClusters result = GeoAnalysis.of(
                        SyntheticGeoFaces.permuteLocations(SyntheticGeoFaces.createPacificGradient(faceCount, 1)))
                .clusters();

        assertThat(result.superClusters())
                .noneMatch(superCluster -> superCluster.members().isEmpty());
        assertThat(result.superClusters().size())
                .isNotEqualTo(1)
                .isLessThanOrEqualTo(result.clusters().size() / 2);
    }

    @Test
    void computesMeanOfNumericAttribute() {
        GeoAnalysis analysis = GeoAnalysis.of(SyntheticGeoFaces.concatenate(IntStream.range(0, 21)
                .mapToObj(i -> SyntheticGeoFaces.createAt(PARIS, 1, Map.of("hat", 1990 + i + ",5")))));

        assertThat(analysis.attribute("hat").mean().at(PARIS)).hasValue(2000.5);
    }

    @Test
    void permutationTestDoesNotOverflowOnLargeValues() {
        GeoFaces faces = SyntheticGeoFaces.concatenate(IntStream.range(10, 70)
                .mapToObj(i -> SyntheticGeoFaces.createAt(i < 40 ? PARIS : TOKYO, 1, Map.of("hat", i + "e19"))));

        assertThat(GeoAnalysis.of(faces).attribute("hat").chance().p()).isEqualTo(0.001);
    }

    @Test
    void recoversGradientAzimuthAcrossAntimeridian() {
        DirectionField field = PATTERNED.directions();

        assertThat(field.significantLines()).hasSize(16);
        assertThat(field.lines().values())
                .allSatisfy(line -> assertThat(line.azimuth()).isCloseTo(45, within(8.0)));
        assertThat(PERMUTED.directions().significantLines()).isEmpty();
    }

    @Test
    void gradientInOneOfHundredCellsIsSignificant() {
        Cell gradientCell = Cell.of(new Place(1, 171), 2);
        GeoFaces faces = SyntheticGeoFaces.of(
                SyntheticGeoFaces.permuteLocations(SyntheticGeoFaces.createPacificGradient(5000, 3)).faces().stream()
                        .map(face -> {
                            float[] coefficients = face.coefficients();
                            if (Cell.of(face.place(), 2).equals(gradientCell)) {
                                coefficients[0] += (float) (10 * (face.place().latitude() - 1));
                            }
                            return new GeoFace(face.place(), face.photo(), Appearance.of(coefficients), Map.of());
                        })
                        .toList());

        DirectionField field =
                GeoAnalysis.builder().scale(new Scale(2, 2, 2, 1)).build(faces).directions();

        assertThat(field.lines()).hasSize(100);
        assertThat(field.significantLines()).containsOnlyKeys(gradientCell);
    }

    @Test
    void collinearLocationsYieldNoDirection() {
        GeoFaces collinearFaces = SyntheticGeoFaces.concatenate(IntStream.range(0, 5)
                .mapToObj(i -> SyntheticGeoFaces.createAt(new Place(0, 10 + i), 30, Map.of())));

        assertThat(GeoAnalysis.builder()
                        .scale(Scale.PAPER)
                        .build(collinearFaces)
                        .directions()
                        .lines())
                .isEmpty();
    }

    @Test
    void onlySyntheticPatternsAreSignificant() {
        assertThat(PATTERNED.eigenfaces(4).stream().map(map -> map.chance().isExceeded()))
                .containsExactly(false, false, true, false);
        assertThat(runPermutationTests(PATTERNED)).allMatch(Chance::isExceeded);
        assertThat(runPermutationTests(PERMUTED)).noneMatch(Chance::isExceeded);
    }

    @Test
    void permutationTestsSampleOneFacePerPhoto() {
        List<GeoFace> groups =
                SyntheticGeoFaces.permuteLocations(SyntheticGeoFaces.createPacificGradient(400, 2)).faces().stream()
                        .flatMap(face -> Collections.nCopies(5, face).stream())
                        .toList();

        assertThat(runPermutationTests(GeoAnalysis.builder().scale(Scale.PAPER).build(SyntheticGeoFaces.of(groups))))
                .allMatch(chance -> chance.faces() == 400 && chance.p() > 0.001);
    }

    @Test
    void firstCanonicalComponentRecoversGradient() {
        GlobalCca cca = PATTERNED.globalCca();
        CellMap map = cca.components().get(0).map();

        // The gradient has variance 6 and the noise 1. Bins of 6 degrees retain over 90% of the gradient's variance.
        assertThat(cca.correlations().get(0)).isBetween(Math.sqrt(0.9 * 6 / 7) - 0.02, Math.sqrt(6.0 / 7));
        assertThat(map.at(new Place(8, -172)).orElseThrow()
                        * map.at(new Place(-8, 172)).orElseThrow())
                .isLessThan(-2);
    }

    @Test
    void clusterDensitiesFollowMemberLocations() {
        FaceClusters result = PATTERNED.clusters();

        assertThat(result.clusters())
                .allSatisfy(cluster ->
                        assertThat(cluster.excessDensity().summarize().getSum()).isCloseTo(0, within(1e-9)));
        assertThat(result.clusters().stream().filter(cluster -> cluster.face().coefficients()[2] > 2))
                .isNotEmpty()
                .allMatch(cluster ->
                        cluster.excessDensity().at(new Place(8, -172)).orElseThrow() > 0);
        assertThat(result.superClusters())
                .hasSize(3)
                .allSatisfy(superCluster ->
                        assertThat(superCluster.density().summarize().getSum()).isCloseTo(1, within(1e-9)));
    }

    @Test
    void zonesSplitAtAttributeBoundaryNotAntimeridian() {
        List<Zone> zones = PATTERNED.zones(2);

        assertThat(zones.get(0).cells()).hasSize(12);
        assertThat(zones.get(1).cells())
                .hasSize(4)
                .allMatch(cell -> cell.extent().west() == 170);
    }

    @ParameterizedTest
    @EnumSource(Learner.class)
    void classifiersApproachBayesAccuracy(Learner learner) {
        Affinities result = PATTERNED.classifiers(Division.column("side")).measure(learner, Descriptor.PCA);

        // The Bayes classifier, the sign of the third coefficient, has accuracy 0.86 by integration.
        assertThat(result.accuracy()).isBetween(0.81, 0.9);
        assertThat(result.affinity("north-east", "south-west")).isLessThan(0.22);
        assertThat(result.chance().isExceeded()).isTrue();
    }

    @Test
    void forestTestSetIsDisjointFromTrainingSet() {
        GeoFaces noise = SyntheticGeoFaces.concatenate(Stream.of(
                SyntheticGeoFaces.createAt(PARIS, 300, Map.of()), SyntheticGeoFaces.createAt(TOKYO, 200, Map.of())));

        Affinities result = GeoAnalysis.of(noise)
                .classifiers(Division.of(Atlas.countries()))
                .measure(Learner.FOREST, Descriptor.PCA);

        assertThat(result.accuracy()).isCloseTo(0.5, within(0.08));
        assertThat(result.chance().isExceeded()).isFalse();
    }

    @Test
    void fittedScaleAdaptsToCityExtent() {
        List<GeoFace> city = PACIFIC.faces().stream()
                .map(face -> face.at(new Place(
                        48.86 + face.place().latitude() / 100,
                        2.35 + Extent.wrapLongitude(face.place().longitude() - 180) / 100)))
                .toList();
        GeoAnalysis world = GeoAnalysis.of(
                SyntheticGeoFaces.concatenate(Stream.of(city, SyntheticGeoFaces.createAt(TOKYO, 300, Map.of()))));

        assertThat(world.coverage().scale()).isEqualTo(new Scale(5, 5, 6, 10));
        assertThat(world.findDensestCity().orElseThrow().coverage().scale().cell())
                .isBetween(0.02, 0.05);
        assertThat(GeoAnalysis.of(PACIFIC).coverage().scale().cell()).isBetween(2.5, 5.0);
    }

    @Test
    void rejectsOptionsThatExposeSmallCells() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> GeoAnalysis.builder().minFaces(19));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PATTERNED.at(Scale.of(0.1)))
                .withMessageContaining("No cell of 0.1 degrees has the 20 faces");
    }

    @Test
    void toStringSummarizesAnalysisAndResults() {
        Division side = Division.column("side");

        assertThat(PATTERNED).hasToString("GeoAnalysis[faces=1600, cells=16, cellDegrees=5.0]");
        assertThat(PATTERNED.coverage().counts()).hasToString("CellMap[title=faces, cells=16]");
        assertThat(PATTERNED.localAverages()).hasToString("LocalAverages[cells=16]");
        assertThat(PATTERNED.directions()).hasToString("DirectionField[lines=16, significant=16]");
        assertThat(PATTERNED.attribute("hat")).hasToString("AttributeMaps[attribute=hat, cells=16, p=0.001]");
        assertThat(PATTERNED.by(side)).hasToString("RegionTable[division=side, regions=2]");
        assertThat(PATTERNED.classifiers(side)).hasToString("RegionStudy[division=side, regions=2]");
        assertThat(List.of(
                        PATTERNED.eigenfaces(1),
                        PATTERNED.globalCca(),
                        PATTERNED.clusters(),
                        PATTERNED.zones(2),
                        PATTERNED.by(side).shares("hat"),
                        PATTERNED.classifiers(side).measure(Learner.LDA, Descriptor.PCA),
                        PACIFIC.eigenfaces(),
                        PACIFIC.faces().get(0),
                        Atlas.countries()))
                .allSatisfy(result ->
                        assertThat(result.toString()).doesNotContain("@").hasSizeLessThan(300));
    }

    @Property(seed = "1", tries = 10)
    void mergedPartialSumsEqualTotalSums(@ForAll long seed) {
        GaussianSmoother smoother =
                new GaussianSmoother(PATTERNED.coverage().counts().values().keySet(), 5);
        List<KeyedVectorSums<Cell>> partialSums = List.of(new KeyedVectorSums<>(4), new KeyedVectorSums<>(4));
        Random random = new Random(seed);
        PACIFIC.faces()
                .forEach(face -> smoother.forEachWeight(
                        face.place(),
                        (cell, weight) -> partialSums
                                .get(random.nextInt(2))
                                .getOrCreate(cell)
                                .add(weight, face.coefficients())));

        KeyedVectorSums<Cell> merged = partialSums.get(0).merge(partialSums.get(1));

        assertThat(PATTERNED.localAverages().faces())
                .hasSize(16)
                .allSatisfy((cell, face) -> assertThat(merged.getOrCreate(cell).computeMean())
                        .containsExactly(face.coefficients(), within(1e-6f)));
    }

    private static List<Chance> runPermutationTests(GeoAnalysis analysis) {
        return List.of(
                analysis.attribute("hat").chance(),
                analysis.globalCca().chance(),
                analysis.clusters().chance());
    }
}
