package dev.mien.benchmarks.attributes;

import dev.mien.applications.dataset.LabelledPhoto;
import dev.mien.applications.quality.FaceQuality;
import dev.mien.applications.quality.HeadPose;
import dev.mien.applications.quality.QualityAssessor;
import dev.mien.benchmarks.harness.BenchmarkInputs;
import dev.mien.benchmarks.harness.BenchmarkResults;
import dev.mien.core.FeatureVector;
import dev.mien.core.image.Face;
import dev.mien.core.internal.math.L2Normalizer;
import dev.mien.features.neural.FaceNetwork;
import dev.mien.features.photo.Photo;
import dev.mien.models.Pretrained;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/** Measures the yaw against MTFL's pose labels, and the score by the error-versus-discard characteristic on CelebA. */
public final class QualityAccuracy {
    /** MTFL's pose labels. Their nominal yaws are -60, -30, 0, 30 and 60 degrees. */
    private static final List<String> POSE_LABELS =
            List.of("left_profile", "left", "frontal", "right", "right_profile");

    private static final int POSE_STEP_DEGREES = 30;
    private static final int FACES_PER_POSE = 80;
    private static final int PERSON_COUNT = 100;
    private static final int FACES_PER_PERSON = 6;
    private static final double FALSE_MATCH_RATE = 0.01;
    private static final double DISCARD_FRACTION = 0.2;

    @SuppressWarnings("ArrayRecordComponent") // The array does not escape this class.
    private record AssessedFace(FaceQuality quality, float[] unitEmbedding) {}

    private final BenchmarkInputs inputs;
    private final BenchmarkResults results;
    private final QualityAssessor assessor;

    private QualityAccuracy(BenchmarkInputs inputs, BenchmarkResults results, QualityAssessor assessor) {
        this.inputs = inputs;
        this.results = results;
        this.assessor = assessor;
    }

    /** Runs the benchmark on 1,000 faces of the test splits. */
    public static void run(BenchmarkInputs inputs, BenchmarkResults results) throws IOException {
        try (QualityAssessor assessor = Pretrained.qualityAssessor()) {
            QualityAccuracy benchmark = new QualityAccuracy(inputs, results, assessor);
            benchmark.evaluateYaw();
            benchmark.evaluateScore();
        }
    }

    private void evaluateYaw() throws IOException {
        List<Observation<AssessedFace>> faces = assessSample("mtfl", "pose", POSE_LABELS.size(), FACES_PER_POSE);
        List<Double> errors = new ArrayList<>();
        for (String label : POSE_LABELS) {
            int nominalYaw = POSE_STEP_DEGREES * (POSE_LABELS.indexOf(label) - POSE_LABELS.indexOf("frontal"));
            double[] yaws = faces.stream()
                    .filter(face -> face.getText("pose").equals(label))
                    .flatMap(face -> face.output().quality().pose().stream())
                    .mapToDouble(HeadPose::yaw)
                    .sorted()
                    .toArray();
            DoubleStream.of(yaws).forEach(yaw -> errors.add(Math.abs(yaw - nominalYaw)));
            results.add(
                    "median_yaw_" + label,
                    yaws[yaws.length / 2],
                    "nominally " + nominalYaw + " degrees; " + yaws.length + " faces with landmarks");
        }
        results.add(
                "yaw_mae",
                errors.stream().mapToDouble(error -> error).average().orElseThrow(),
                "degrees from the label's nominal yaw");
    }

    /** The threshold is fixed on all faces, as in Grother and Tabassi (2007). */
    private void evaluateScore() throws IOException {
        List<Observation<AssessedFace>> faces = assessSample("celeba-people", "person", PERSON_COUNT, FACES_PER_PERSON);
        double[] impostorCosines = computeCosines(faces, false).sorted().toArray();
        double threshold = impostorCosines[(int) ((1 - FALSE_MATCH_RATE) * impostorCosines.length)];
        List<Observation<AssessedFace>> retained = faces.stream()
                .sorted(Comparator.comparingDouble(
                        face -> face.output().quality().score()))
                .skip(Math.round(DISCARD_FRACTION * faces.size()))
                .toList();
        results.add(
                        "fnmr",
                        computeFalseNonMatchRate(faces, threshold),
                        faces.size() + " faces, at a false match rate of " + FALSE_MATCH_RATE)
                .add(
                        "fnmr_after_discard",
                        computeFalseNonMatchRate(retained, threshold),
                        String.format(
                                Locale.ROOT,
                                "the %d with the highest score; false match rate %.4f",
                                retained.size(),
                                computeCosines(retained, false)
                                        .map(cosine -> cosine > threshold ? 1 : 0)
                                        .average()
                                        .orElseThrow()))
                .addNote("Faces by defect: "
                        + faces.stream()
                                .flatMap(face -> face.output().quality().defects().stream())
                                .collect(Collectors.groupingBy(defect -> defect, TreeMap::new, Collectors.counting())));
    }

    /** Assesses the first {@code groupSize} test photos of the first {@code groupCount} groups that have so many. */
    private List<Observation<AssessedFace>> assessSample(
            String datasetName, String groupColumn, int groupCount, int groupSize) throws IOException {
        Map<String, List<LabelledPhoto>> photosByGroup =
                inputs
                        .loadDataset(datasetName, groupColumn)
                        .filter(AttributeDatasets.isInSplit("test"))
                        .photos()
                        .stream()
                        .collect(Collectors.groupingBy(LabelledPhoto::label, TreeMap::new, Collectors.toList()));
        Set<Path> selectedFiles = photosByGroup.values().stream()
                .filter(photos -> photos.size() >= groupSize)
                .limit(groupCount)
                .flatMap(photos -> photos.stream().limit(groupSize))
                .map(LabelledPhoto::file)
                .collect(Collectors.toSet());
        return Observation.collect(
                inputs,
                datasetName,
                photo -> selectedFiles.contains(photo.file()),
                List.of(PhotoCondition.UNALTERED),
                assessor.pipeline(),
                this::assessFace);
    }

    private AssessedFace assessFace(Photo photo, Face face) {
        FeatureVector features = assessor.pipeline().features(photo, face);
        return new AssessedFace(
                assessor.assess(photo, face, features),
                L2Normalizer.normalizeInPlace(
                        features.channel(FaceNetwork.IDENTITY_CHANNEL).toArray()));
    }

    private static double computeFalseNonMatchRate(List<Observation<AssessedFace>> faces, double threshold) {
        return computeCosines(faces, true)
                .map(cosine -> cosine <= threshold ? 1 : 0)
                .average()
                .orElseThrow();
    }

    /** Returns the cosine similarities of all genuine pairs, or of all impostor pairs. */
    private static DoubleStream computeCosines(List<Observation<AssessedFace>> faces, boolean genuine) {
        DoubleStream.Builder cosines = DoubleStream.builder();
        for (int i = 0; i < faces.size(); i++) {
            Observation<AssessedFace> probe = faces.get(i);
            for (Observation<AssessedFace> reference : faces.subList(0, i)) {
                if (probe.getText("person").equals(reference.getText("person")) == genuine) {
                    cosines.add(computeDotProduct(
                            probe.output().unitEmbedding(), reference.output().unitEmbedding()));
                }
            }
        }
        return cosines.build();
    }

    private static double computeDotProduct(float[] first, float[] second) {
        double sum = 0;
        for (int i = 0; i < first.length; i++) {
            sum += first[i] * second[i];
        }
        return sum;
    }
}
