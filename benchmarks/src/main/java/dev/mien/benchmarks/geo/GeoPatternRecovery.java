package dev.mien.benchmarks.geo;

import dev.mien.applications.geo.GeoAnalysis;
import dev.mien.applications.geo.appearance.DirectionField;
import dev.mien.applications.geo.appearance.FaceClusters;
import dev.mien.applications.geo.chance.Chance;
import dev.mien.applications.geo.classify.Learner;
import dev.mien.applications.geo.classify.RegionStudy;
import dev.mien.applications.geo.faces.Descriptor;
import dev.mien.applications.geo.faces.GeoFaces;
import dev.mien.applications.geo.sphere.Cell;
import dev.mien.applications.geo.survey.CellMap;
import dev.mien.applications.geo.survey.Division;
import dev.mien.applications.geo.survey.Scale;
import dev.mien.applications.geo.zones.Zone;
import dev.mien.benchmarks.harness.BenchmarkInputs;
import dev.mien.benchmarks.harness.BenchmarkResults;
import dev.mien.features.photo.Place;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ObjDoubleConsumer;
import java.util.stream.Collectors;

/**
 * Measures the recovery of synthetic spatial patterns of real faces, and the false positive rate after permuting the
 * locations.
 */
public final class GeoPatternRecovery {
    private static final int PHOTO_COUNT = 6000;
    private static final int PERMUTATION_COUNT = 20;
    private static final int TRIAL_COUNT = 5;
    private static final List<Place> CENTERS =
            List.of(new Place(45, 10), SyntheticPatternGenerator.ANTIMERIDIAN, new Place(85, 0));
    private static final List<String> CENTER_KEYS = List.of("europe", "date_line", "pole");
    private static final double[] AZIMUTHS = {0, 35, 90, 150};

    private GeoPatternRecovery() {}

    /** Runs the benchmark with patterns of age and gender on UTKFace. */
    public static void run(BenchmarkInputs inputs, BenchmarkResults results) throws IOException {
        measureAll(SyntheticPatternGenerator.loadUtkFaces(inputs, PHOTO_COUNT), results);
    }

    static void measureAll(GeoFaces faces, BenchmarkResults results) {
        results.add("faces", faces.faces().size(), "of " + faces.intake());
        for (int k = 0; k < CENTERS.size(); k++) {
            measureGradients(faces, CENTERS.get(k), CENTER_KEYS.get(k), results);
        }
        measureRegions(faces, results);
        measureFalsePositives(
                new SyntheticPatternGenerator(SyntheticPatternGenerator.ANTIMERIDIAN, 0).generateRegions(faces),
                results);
    }

    private static void measureGradients(GeoFaces faces, Place center, String key, BenchmarkResults results) {
        List<Double> errors = new ArrayList<>();
        int significantCount = 0;
        for (double azimuth : AZIMUTHS) {
            SyntheticPatternGenerator generator = new SyntheticPatternGenerator(center, (long) azimuth);
            DirectionField field = GeoAnalysis.builder()
                    .scale(Scale.PAPER)
                    .build(generator.generateGradient(faces, azimuth))
                    .directions();
            field.lines()
                    .forEach((cell, line) ->
                            errors.add(generator.computeAzimuthError(azimuth, cell.centre(), line.azimuth())));
            significantCount += field.significantLines().size();
        }
        Collections.sort(errors);
        results.add(
                        key + "_error",
                        errors.get(errors.size() / 2),
                        "median azimuth error in degrees, over " + errors.size() + " lines; chance level is 45")
                .addAtLeast(
                        key + "_lines_found",
                        (double) significantCount / errors.size(),
                        0.8,
                        "fraction of significant lines");
    }

    private static void measureRegions(GeoFaces faces, BenchmarkResults results) {
        Map<String, DoubleSummaryStatistics> scores = new LinkedHashMap<>();
        for (int seed = 0; seed < TRIAL_COUNT; seed++) {
            SyntheticPatternGenerator generator =
                    new SyntheticPatternGenerator(SyntheticPatternGenerator.ANTIMERIDIAN, seed);
            GeoFaces patterned = generator.generateRegions(faces);
            for (GeoFaces variant : List.of(patterned, SyntheticPatternGenerator.permuteLocations(patterned, seed))) {
                String suffix = variant.equals(patterned) ? "" : "_shuffled";
                ObjDoubleConsumer<String> score =
                        (key, value) -> scores.computeIfAbsent(key + suffix, unused -> new DoubleSummaryStatistics())
                                .accept(value);
                GeoAnalysis analysis = GeoAnalysis.builder().seed(seed).build(variant);
                score.accept(
                        "zones",
                        computeAgreement(
                                generator,
                                analysis.zones(3).stream().map(Zone::cells).toList()));
                score.accept(
                        "super_clusters", computeAgreement(generator, assignCellsToSuperClusters(analysis.clusters())));
                score.accept("cca", analysis.globalCca().correlations().get(0));
                score.accept(
                        "lda_lbp",
                        analysis.classifiers(Division.column("region"))
                                .measure(Learner.LDA, Descriptor.LBP)
                                .accuracy());
            }
        }
        results.addNote(
                "Zones and super-clusters: fraction of cells in their true region. CCA: first canonical correlation.");
        scores.forEach((key, values) -> results.add(
                key,
                values.getAverage(),
                String.format(
                        Locale.ROOT,
                        "%.2f to %.2f over %d trials",
                        values.getMin(),
                        values.getMax(),
                        values.getCount())));
        RegionStudy study = GeoAnalysis.of(
                        new SyntheticPatternGenerator(SyntheticPatternGenerator.ANTIMERIDIAN, 0).generateRegions(faces))
                .classifiers(Division.column("region"));
        for (Learner learner : Learner.values()) {
            results.addNote(learner
                    + Arrays.stream(Descriptor.values())
                            .map(descriptor -> String.format(
                                    Locale.ROOT,
                                    ", %s %.3f",
                                    descriptor,
                                    study.measure(learner, descriptor).accuracy()))
                            .collect(Collectors.joining()));
        }
    }

    /** Groups the cells by the super-cluster with the highest density. */
    private static List<List<Cell>> assignCellsToSuperClusters(FaceClusters clusters) {
        List<CellMap> densities = clusters.superClusters().stream()
                .map(FaceClusters.SuperCluster::density)
                .toList();
        return List.copyOf(densities.get(0).values().keySet().stream()
                .collect(Collectors.groupingBy(cell -> Collections.max(
                                densities,
                                Comparator.comparingDouble(
                                        map -> map.at(cell.centre()).orElseThrow()))
                        .title()))
                .values());
    }

    /** Returns the cell accuracy under the best one-to-one matching of up to three groups to the true regions. */
    static double computeAgreement(SyntheticPatternGenerator generator, List<List<Cell>> groups) {
        long maxCorrectCount = 0;
        for (int first = 0; first < 3; first++) {
            for (int step = 1; step < 3; step++) {
                long correctCount = 0;
                for (int group = 0; group < groups.size(); group++) {
                    int region = (first + step * group) % 3;
                    correctCount += groups.get(group).stream()
                            .filter(cell -> generator.findRegion(cell.centre()) == region)
                            .count();
                }
                maxCorrectCount = Math.max(maxCorrectCount, correctCount);
            }
        }
        return (double) maxCorrectCount / groups.stream().mapToInt(List::size).sum();
    }

    private static void measureFalsePositives(GeoFaces patterned, BenchmarkResults results) {
        List<Chance> patternTests = runPermutationTests(GeoAnalysis.of(patterned));
        results.addAtLeast(
                "planted_tests_passed",
                computeSignificantFraction(patternTests),
                1,
                "of " + patternTests.size() + " test types");
        List<Chance> nullTests = new ArrayList<>();
        int falsePositiveFieldCount = 0;
        for (int seed = 0; seed < PERMUTATION_COUNT; seed++) {
            GeoAnalysis analysis =
                    GeoAnalysis.builder().seed(seed).build(SyntheticPatternGenerator.permuteLocations(patterned, seed));
            nullTests.addAll(runPermutationTests(analysis));
            falsePositiveFieldCount +=
                    analysis.at(Scale.PAPER).directions().significantLines().isEmpty() ? 0 : 1;
        }
        results.add(
                        "shuffled_tests_passed",
                        computeSignificantFraction(nullTests),
                        "of " + nullTests.size() + " tests; " + Chance.SIGNIFICANCE_LEVEL + " is expected")
                .add(
                        "shuffled_with_lines",
                        (double) falsePositiveFieldCount / PERMUTATION_COUNT,
                        "of " + PERMUTATION_COUNT + " fields have a significant line");
    }

    private static List<Chance> runPermutationTests(GeoAnalysis analysis) {
        Division regions = Division.column("region");
        return List.of(
                analysis.attribute("age").chance(),
                analysis.attribute("gender").chance(),
                analysis.by(regions).shares("gender").chance(),
                analysis.eigenfaces(1).get(0).chance(),
                analysis.globalCca().chance(),
                analysis.clusters().chance(),
                analysis.classifiers(regions)
                        .measure(Learner.LDA, Descriptor.PCA)
                        .chance());
    }

    private static double computeSignificantFraction(List<Chance> tests) {
        return (double) tests.stream().filter(Chance::isExceeded).count() / tests.size();
    }
}
