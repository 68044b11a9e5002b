package dev.mien.benchmarks.attributes;

import dev.mien.applications.FaceAnalyzer;
import dev.mien.applications.FaceReport;
import dev.mien.applications.dataset.LabelledPhoto;
import dev.mien.benchmarks.harness.BenchmarkInputs;
import dev.mien.benchmarks.harness.BenchmarkResults;
import dev.mien.models.Pretrained;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Measures {@code Pretrained.analyzer()} on the test splits, from detection on. */
public final class PretrainedAccuracy {
    private static final int MIN_GROUP_SIZE = 100;

    /** The first age of each of FairFace's age groups. */
    private static final int[] AGE_GROUP_STARTS = {0, 3, 10, 20, 30, 40, 50, 60, 70};

    private final BenchmarkInputs inputs;
    private final BenchmarkResults results;
    private final FaceAnalyzer analyzer = Pretrained.analyzer();

    private PretrainedAccuracy(BenchmarkInputs inputs, BenchmarkResults results) {
        this.inputs = inputs;
        this.results = results;
    }

    /** Runs the benchmark, and the comparison of the features that {@code examples/run train} can use. */
    public static void run(BenchmarkInputs inputs, BenchmarkResults results) throws IOException {
        PretrainedAccuracy benchmark = new PretrainedAccuracy(inputs, results);
        benchmark.evaluateFairFace();
        benchmark.evaluateAppa();
        benchmark.evaluateUtkFace();
        benchmark.evaluateAttributes();
        TransferAccuracy.run(inputs, results);
    }

    private List<Observation<FaceReport>> analyze(
            String datasetName, Predicate<LabelledPhoto> isSelected, PhotoCondition... conditions) throws IOException {
        return Observation.collect(
                inputs, datasetName, isSelected, List.of(conditions), analyzer.detectionPipeline(), analyzer::analyze);
    }

    private void evaluateFairFace() throws IOException {
        List<Observation<FaceReport>> faces =
                analyze("fairface", AttributeDatasets.isInSplit("test"), PhotoCondition.UNALTERED);
        SortedMap<String, Double> genderByGroup = computeMeans(faces, "group", PretrainedAccuracy::scoreGender);
        results.add("fairface_gender", computeMean(faces, PretrainedAccuracy::scoreGender), faces.size() + " faces")
                .add(
                        "fairface_gender_worst_group",
                        genderByGroup.values().stream().min(Double::compare).orElseThrow(),
                        format(genderByGroup))
                .add(
                        "fairface_age_group",
                        computeMean(faces, PretrainedAccuracy::scoreAgeGroup),
                        format(computeMeans(faces, "group", PretrainedAccuracy::scoreAgeGroup)))
                .addNote("Gender accuracy by gender: "
                        + format(computeMeans(faces, "gender", PretrainedAccuracy::scoreGender)))
                .addNote("Gender accuracy by first age of the age group: "
                        + format(computeMeans(faces, "age_min", PretrainedAccuracy::scoreGender)))
                .addNote("Age group accuracy by gender: "
                        + format(computeMeans(faces, "gender", PretrainedAccuracy::scoreAgeGroup)));
    }

    private void evaluateAppa() throws IOException {
        List<Observation<FaceReport>> faces =
                analyze("appa", AttributeDatasets.isInSplit("test"), PhotoCondition.values());
        for (PhotoCondition condition : PhotoCondition.values()) {
            List<Observation<FaceReport>> subset =
                    faces.stream().filter(face -> face.condition() == condition).toList();
            results.add(
                    condition == PhotoCondition.UNALTERED ? "appa_mae" : "appa_mae_" + condition,
                    computeMean(subset, PretrainedAccuracy::computeAgeError),
                    "apparent age of " + subset.size() + " faces");
        }
        Map<String, IntervalCoverage> coverages = IntervalCoverage.computeByGroup(faces.stream()
                .map(face -> new Observation<>(
                        face.row(), face.condition(), face.output().age().interval(IntervalCoverage.LEVEL)))
                .toList());
        coverages.forEach((group, coverage) -> results.addNote("  " + group + ": " + coverage));
        results.add(
                        "interval_90_worst_coverage",
                        IntervalCoverage.findMinRate(coverages, MIN_GROUP_SIZE),
                        "chronological age, in the groups of " + MIN_GROUP_SIZE + " faces or more")
                .add("interval_90_width", coverages.values().iterator().next().meanWidth(), "unaltered, in years");
    }

    private void evaluateUtkFace() throws IOException {
        List<Observation<FaceReport>> faces =
                analyze("utkface", photo -> photo.fold().orElseThrow() == 0, PhotoCondition.UNALTERED);
        results.add("utkface_mae", computeMean(faces, PretrainedAccuracy::computeAgeError), faces.size() + " faces")
                .add("utkface_gender", computeMean(faces, PretrainedAccuracy::scoreGender), "the same faces");
    }

    /** Equal priors: the answer is "yes" where its probability exceeds its frequency in the calibration data. */
    private void evaluateAttributes() throws IOException {
        List<Observation<FaceReport>> faces =
                analyze("celeba", AttributeDatasets.isInSplit("test"), PhotoCondition.UNALTERED);
        double minAccuracy = 1;
        for (String attribute : Pretrained.ATTRIBUTES) {
            Map<String, Integer> counts =
                    Pretrained.attribute(attribute).classifier().provenance().classCounts();
            double prior = (double) counts.getOrDefault("yes", 0)
                    / counts.values().stream().mapToInt(count -> count).sum();
            SortedMap<String, Double> recalls = computeMeans(faces, attribute, face -> {
                boolean isPredicted = face.output().ranking(attribute).probability("yes") > prior;
                return isPredicted == face.getText(attribute).equals("yes") ? 1 : 0;
            });
            double balancedAccuracy = recalls.values().stream()
                    .mapToDouble(recall -> recall)
                    .average()
                    .orElseThrow();
            double accuracy = computeMean(
                    faces,
                    face -> face.output().ranking(attribute).best().label().equals(face.getText(attribute)) ? 1 : 0);
            results.add(
                    attribute + "_balanced",
                    balancedAccuracy,
                    String.format(Locale.ROOT, "prior %.3f; accuracy of the best label %.3f", prior, accuracy));
            minAccuracy = Math.min(minAccuracy, balancedAccuracy);
        }
        results.add("worst_attribute_balanced", minAccuracy, faces.size() + " faces of CelebA");
    }

    private static double scoreGender(Observation<FaceReport> face) {
        return face.output().gender().best().label().equals(face.getText("gender")) ? 1 : 0;
    }

    /** The predicted group is that of the estimate, rounded to whole years. */
    private static double scoreAgeGroup(Observation<FaceReport> face) {
        long years = Math.round(face.output().age().years());
        int groupStart = IntStream.of(AGE_GROUP_STARTS)
                .filter(start -> start <= years)
                .max()
                .orElseThrow();
        return groupStart == face.getNumber("age_min") ? 1 : 0;
    }

    private static double computeAgeError(Observation<FaceReport> face) {
        return Math.abs(face.output().age().years() - face.getNumber("age"));
    }

    private static double computeMean(
            List<Observation<FaceReport>> faces, ToDoubleFunction<Observation<FaceReport>> metric) {
        return faces.stream().mapToDouble(metric).average().orElseThrow();
    }

    private static SortedMap<String, Double> computeMeans(
            List<Observation<FaceReport>> faces, String column, ToDoubleFunction<Observation<FaceReport>> metric) {
        return faces.stream()
                .collect(Collectors.groupingBy(
                        face -> face.getText(column), TreeMap::new, Collectors.averagingDouble(metric)));
    }

    private static String format(SortedMap<String, Double> means) {
        return means.entrySet().stream()
                .map(mean -> String.format(Locale.ROOT, "%s %.3f", mean.getKey(), mean.getValue()))
                .collect(Collectors.joining(", "));
    }
}
