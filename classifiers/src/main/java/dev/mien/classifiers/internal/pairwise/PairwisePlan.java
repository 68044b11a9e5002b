package dev.mien.classifiers.internal.pairwise;

import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Prior;
import dev.mien.classifiers.Sample;
import dev.mien.classifiers.internal.linear.FoldAssignment;
import dev.mien.classifiers.internal.linear.LinearRankerFactory;
import dev.mien.classifiers.internal.linear.TrainingSet;
import dev.mien.classifiers.linear.LinearRanker;
import dev.mien.classifiers.pairwise.Pair;
import dev.mien.classifiers.pairwise.PairwiseTrainer;
import dev.mien.classifiers.svm.BinaryProblem;
import dev.mien.classifiers.svm.CrossFit;
import dev.mien.classifiers.svm.FoldMeans;
import dev.mien.classifiers.svm.Hyperplane;
import dev.mien.core.FeatureSpace;
import dev.mien.core.batch.Batch;
import dev.mien.core.internal.CaseInsensitiveSeeds;
import dev.mien.core.internal.store.Fingerprint;
import dev.mien.core.math.LinearMap;
import dev.mien.core.math.SparseVector;
import dev.mien.core.store.Codec;
import dev.mien.core.store.Provenance;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The steps of a {@link PairwiseTrainer}, for distributed engines such as {@code mien-spark}. Local training executes
 * the same steps, so both produce identical models. Instances are immutable.
 *
 * <ol>
 *   <li>{@link FoldAssignment} assigns the folds, and {@link ClassSamples} groups the faces by label.
 *   <li>The labels' {@link CenteringReference}s are merged in label order and passed to {@link #of}.
 *   <li>Each pair goes through {@link #trainPair} and {@link #addToMargins}, in any order.
 *   <li>{@link #calibrateRanker} converts the margins to a ranker, and a {@link PairwiseModelAssembler} combines the
 *       ranker and the pairs into the model.
 * </ol>
 */
public final class PairwisePlan {
    static final Codec<PairwisePlan> CODEC = Codec.of(
            "pairwise-plan",
            PairwisePlan.class,
            (plan, out) -> out.part("trainer", plan.settings)
                    .part("space", plan.space)
                    .part("anchor", plan.centering)
                    .part("provenance", plan.provenance),
            in -> new PairwisePlan(
                    in.part("trainer", PairwiseTrainer.class),
                    in.part("space", FeatureSpace.class),
                    in.part("anchor", CenteringReference.class),
                    in.part("provenance", Provenance.class)));

    private static final int CHUNK_SIZE = 256;
    private static final int MIN_QUOTA = 10;

    private final PairwiseTrainer settings;
    private final FeatureSpace space;
    private final CenteringReference centering;
    private final Provenance provenance;
    private final List<String> labels;
    private final String settingsKey;
    private final int quota;

    private PairwisePlan(
            PairwiseTrainer settings, FeatureSpace space, CenteringReference centering, Provenance provenance) {
        this.settings = settings;
        this.space = space;
        this.centering = centering;
        this.provenance = provenance;
        this.labels = List.copyOf(provenance.classCounts().keySet());
        this.settingsKey = Fingerprint.of(
                new TreeMap<>(settings.method().parameters()) + " " + settings.isBalanced() + " " + space,
                settings.seed(),
                centering.labelKeys());
        this.quota = computeQuota(provenance.classCounts().values(), settings.calibrationFaces());
    }

    /**
     * Creates a plan.
     *
     * @param terms the data's terms of use, for the model's provenance
     * @param centering supplies the merged reference of all labels; called only if the trainer centers the features
     */
    public static PairwisePlan of(
            PairwiseTrainer settings,
            FoldAssignment foldAssignment,
            FeatureSpace space,
            String terms,
            Supplier<CenteringReference> centering) {
        Map<String, Object> parameters = new TreeMap<>(settings.method().parameters());
        parameters.putAll(Map.of(
                "trainer", "pairwise",
                "evened", settings.isBalanced(),
                "seed", settings.seed(),
                "calibrationFaces", settings.calibrationFaces()));
        return new PairwisePlan(
                settings,
                space,
                settings.isBalanced()
                        ? centering.get()
                        : new CenteringReference(FoldMeans.origin(space.length()), List.of()),
                Provenance.of(parameters, foldAssignment.labelCounts(), terms));
    }

    /** Returns the maximum number of calibration faces per label for which the total is within {@code limit}. */
    private static int computeQuota(Collection<Integer> counts, int limit) {
        int[] sortedCounts = counts.stream().mapToInt(count -> count).sorted().toArray();
        long remaining = limit;
        for (int i = 0; i < sortedCounts.length; remaining -= sortedCounts[i++]) {
            long equalQuota = remaining / (sortedCounts.length - i);
            if (sortedCounts[i] > equalQuota) {
                return (int) Math.max(MIN_QUOTA, equalQuota);
            }
        }
        return Integer.MAX_VALUE;
    }

    /** Trains one pair on the calling thread. The label of {@code first} must sort before that of {@code second}. */
    public TrainedPair trainPair(ClassSamples first, ClassSamples second) {
        BinaryProblem problem = createProblem(first.streamExamples(true), second.streamExamples(false));
        // The solver's result depends on the order of the examples, which must not depend on the labels' letter case.
        BinaryProblem ordered = CaseInsensitiveSeeds.ORDER.compare(first.label(), second.label()) < 0
                ? problem
                : createProblem(second.streamExamples(false), first.streamExamples(true));
        long seed = CaseInsensitiveSeeds.derive(settings.seed(), first.label(), second.label());
        CrossFit fit = settings.isBalanced()
                ? settings.method().crossFit(ordered.balanced(), seed).normalize()
                : settings.method().crossFit(ordered, seed);
        return TrainedPair.of(computePairKey(first, second), problem, fit);
    }

    private BinaryProblem createProblem(Stream<BinaryProblem.Example> leading, Stream<BinaryProblem.Example> trailing) {
        return BinaryProblem.of(Stream.concat(leading, trailing).toList(), centering.means());
    }

    /** Adds a trained pair to the accumulators of its two labels, creating those that are absent. */
    public void addToMargins(Pair pair, TrainedPair trained, Map<String, MarginAccumulator> margins) {
        float[] corrections = trained.statistics().corrections();
        int firstCount = getFaceCount(pair.first());
        margins.computeIfAbsent(pair.first(), unused -> new MarginAccumulator(space.length()))
                .addPair(
                        pair.second(),
                        1,
                        trained.hyperplane(),
                        Arrays.copyOf(corrections, Math.min(quota, firstCount)));
        margins.computeIfAbsent(pair.second(), unused -> new MarginAccumulator(space.length()))
                .addPair(
                        pair.first(),
                        -1,
                        trained.hyperplane(),
                        Arrays.copyOfRange(
                                corrections, firstCount, firstCount + Math.min(quota, getFaceCount(pair.second()))));
    }

    /** Returns the total number of faces that {@link #calibrateRanker} uses. */
    public long countCalibrationFaces() {
        return provenance.classCounts().values().stream()
                .mapToLong(count -> Math.min(quota, count))
                .sum();
    }

    /** Returns the subset of one label's faces that {@link #calibrateRanker} uses. */
    public List<Sample> selectCalibrationFaces(ClassSamples faces) {
        return faces.limit(quota).samples();
    }

    /**
     * Fits the ranker's calibration to the held-out margins of all labels.
     *
     * @param faces one entry per label: all of its faces, or those of {@link #selectCalibrationFaces}
     */
    public LinearRanker calibrateRanker(Map<String, MarginAccumulator> margins, List<ClassSamples> faces, Batch batch) {
        List<ClassSamples> limited = faces.stream()
                .sorted(Comparator.comparing(ClassSamples::label, CaseInsensitiveSeeds.ORDER))
                .map(samples -> samples.limit(quota))
                .toList();
        List<Sample> calibrationFaces =
                limited.stream().flatMap(samples -> samples.samples().stream()).toList();
        List<MarginAccumulator> orderedMargins = labels.stream()
                .map(label -> Objects.requireNonNull(margins.get(label), label))
                .toList();
        List<Hyperplane> hyperplanes =
                orderedMargins.stream().map(MarginAccumulator::toHyperplane).toList();
        List<float[]> scores = computeScores(Hyperplane.toLinearMap(hyperplanes), calibrationFaces, batch);
        int start = 0;
        for (ClassSamples samples : limited) {
            int label = labels.indexOf(samples.label());
            int end = start + Math.min(quota, getFaceCount(samples.label()));
            orderedMargins.get(label).applyHeldOutCorrections(labels, label, scores.subList(start, end));
            start = end;
        }
        int[] folds = limited.stream()
                .flatMap(samples -> samples.streamExamples(true))
                .mapToInt(BinaryProblem.Example::fold)
                .toArray();
        TrainingSet trainingSet = new TrainingSet(LabelledFeatures.of(calibrationFaces), folds, settings.seed());
        float[][] heldOut = scores.toArray(float[][]::new);
        return settings.isBalanced()
                ? LinearRankerFactory.createWithSharedAxes(
                        trainingSet, hyperplanes, heldOut, Prior.EQUAL, provenance, batch)
                : LinearRankerFactory.createWithTemperature(trainingSet, hyperplanes, heldOut, provenance);
    }

    private static List<float[]> computeScores(LinearMap margins, List<Sample> faces, Batch batch) {
        List<List<SparseVector>> chunks = IntStream.iterate(0, i -> i < faces.size(), i -> i + CHUNK_SIZE)
                .mapToObj(i -> faces.subList(i, Math.min(i + CHUNK_SIZE, faces.size())).stream()
                        .map(face -> face.features().values())
                        .toList())
                .toList();
        return batch.map("Calibrating", chunks, margins::applyAll).stream()
                .flatMap(Arrays::stream)
                .toList();
    }

    /**
     * Creates an assembler for the weights of all pairs.
     *
     * @throws IllegalArgumentException if the weights would exceed the available heap
     */
    public PairwiseModelAssembler createAssembler() {
        // Each pair also stores one float correction per face of its two labels.
        long faceCount = provenance.classCounts().values().stream()
                .mapToLong(count -> count)
                .sum();
        CapacityCheck.checkHeap(labels.size(), space, (double) Float.BYTES * faceCount * (labels.size() - 1));
        return new PairwiseModelAssembler(labels, space, centering);
    }

    CenteringReference centering() {
        return centering;
    }

    /** Returns a fingerprint of the settings and data that determine a pair's result. */
    String computePairKey(ClassSamples first, ClassSamples second) {
        return Fingerprint.of(settingsKey, first.key(), second.key());
    }

    private int getFaceCount(String label) {
        return Objects.requireNonNull(provenance.classCounts().get(label), label);
    }
}
