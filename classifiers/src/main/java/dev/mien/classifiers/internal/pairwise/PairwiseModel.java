package dev.mien.classifiers.internal.pairwise;

import dev.mien.classifiers.linear.LinearRanker;
import dev.mien.classifiers.pairwise.Pair;
import dev.mien.classifiers.pairwise.PairwiseAttributeModel;
import dev.mien.classifiers.svm.Hyperplane;
import dev.mien.core.FeatureVector;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.math.LinearMap;
import dev.mien.core.math.Pca;
import dev.mien.core.math.SparseVector;
import dev.mien.core.store.Codec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** A pairwise model that computes its attributes by one linear map or, if compact, by two low-rank factors. */
public final class PairwiseModel implements PairwiseAttributeModel {
    public static final Codec<PairwiseModel> CODEC = Codec.of(
            "pairwise-model",
            PairwiseModel.class,
            (model, out) -> out.part("ranker", model.ranker)
                    .parts("stages", model.stages)
                    .parts("pairs", model.pairStatistics)
                    .parts("anchor", model.centering.stream().toList()),
            in -> new PairwiseModel(
                    in.part("ranker", LinearRanker.class),
                    in.parts("stages", LinearMap.class),
                    in.parts("pairs", PairStatistics.class),
                    in.parts("anchor", CenteringReference.class).stream().findFirst()));

    private static final int CHUNK_SIZE = 256;
    private static final int MAX_PCA_SAMPLE_SIZE = 4096;

    private final LinearRanker ranker;
    private final List<LinearMap> stages;
    private final List<PairStatistics> pairStatistics;
    private final Optional<CenteringReference> centering;
    private final List<Pair> pairs;
    private final Map<Pair, Integer> pairIndices = new HashMap<>();

    PairwiseModel(
            LinearRanker ranker,
            List<LinearMap> stages,
            List<PairStatistics> pairStatistics,
            Optional<CenteringReference> centering) {
        long pairCount = PairOrder.countPairs(ranker.labels().size());
        Preconditions.checkArgument(
                pairStatistics.size() == pairCount,
                "The model has %d pairs; expected %d for %d labels",
                pairStatistics.size(),
                pairCount,
                ranker.labels().size());
        checkStageShapes(stages, ranker.space().length(), pairStatistics.size());
        centering.ifPresent(reference -> {
            int length = reference.means().overallMean().length;
            Preconditions.checkArgument(
                    length == ranker.space().length(),
                    "The centering mean has length %d; expected that of %s",
                    length,
                    ranker.space());
        });
        this.ranker = ranker;
        this.stages = List.copyOf(stages);
        this.pairStatistics = List.copyOf(pairStatistics);
        this.centering = centering;
        this.pairs = PairOrder.listPairs(ranker.labels());
        pairs.forEach(pair -> pairIndices.put(pair, pairIndices.size()));
    }

    private static void checkStageShapes(List<LinearMap> stages, int featureCount, int pairCount) {
        Preconditions.checkAtLeast("The stage count", stages.size(), 1);
        int length = featureCount;
        for (LinearMap stage : stages) {
            Preconditions.checkArgument(
                    stage.inputCount() == length, "A stage has %d inputs; expected %d", stage.inputCount(), length);
            length = stage.outputCount();
        }
        Preconditions.checkArgument(
                length == pairCount, "The last stage has %d outputs; expected pairCount = %d", length, pairCount);
    }

    @Override
    public List<Pair> pairs() {
        return pairs;
    }

    @Override
    public List<float[]> attributes(List<FeatureVector> faces) {
        faces.forEach(space()::checkContains);
        List<float[]> attributes = new ArrayList<>();
        for (int first = 0; first < faces.size(); first += CHUNK_SIZE) {
            List<FeatureVector> chunk = faces.subList(first, Math.min(first + CHUNK_SIZE, faces.size()));
            float[][] values = stages.get(0)
                    .applyAll(chunk.stream().map(FeatureVector::values).toList());
            for (LinearMap stage : stages.subList(1, stages.size())) {
                values = stage.applyAll(
                        Arrays.stream(values).map(SparseVector::of).toList());
            }
            Arrays.stream(values).forEach(face -> attributes.add(Preconditions.checkFinite("An attribute", face)));
        }
        return attributes;
    }

    @Override
    public double pairAccuracy(String label, String otherLabel) {
        Integer pairIndex =
                pairIndices.getOrDefault(new Pair(label, otherLabel), pairIndices.get(new Pair(otherLabel, label)));
        if (pairIndex == null) {
            throw new IllegalArgumentException("Unknown pair \"" + label + "\" and \"" + otherLabel
                    + "\"; expected two distinct labels of " + labels());
        }
        return pairStatistics.get(pairIndex).accuracy();
    }

    @Override
    public LinearRanker ranker() {
        return ranker;
    }

    @Override
    public PairwiseAttributeModel compact(List<FeatureVector> faces, int rank) {
        requireExact("compacted again");
        Preconditions.checkInRange("rank", rank, 1, Math.min(pairs.size(), faces.size()));
        int sampleSize = Math.min(faces.size(), Math.max(rank, MAX_PCA_SAMPLE_SIZE));
        List<FeatureVector> sample = IntStream.range(0, sampleSize)
                .mapToObj(i -> faces.get((int) ((long) i * faces.size() / sampleSize)))
                .toList();
        Pca pca = Pca.fit(attributes(sample), rank);
        return new PairwiseModel(
                ranker,
                List.of(
                        stages.get(0).andThen(pca.projection()).quantized(),
                        pca.reconstruction().quantized()),
                pairStatistics.stream()
                        .map(PairStatistics::withoutTrainingState)
                        .toList(),
                Optional.empty());
    }

    @Override
    public String toString() {
        return "PairwiseAttributeModel[labels=" + labels().size() + ", pairs=" + pairs.size() + ", compact="
                + (stages.size() > 1) + ", space=" + space() + "]";
    }

    /** Throws an {@link IllegalArgumentException} that names {@code operation} if this model is compact. */
    public void requireExact(String operation) {
        Preconditions.checkArgument(
                stages.size() == 1, "A compact model cannot be %s. Use the original, uncompacted model", operation);
    }

    Optional<CenteringReference> centering() {
        return centering;
    }

    /**
     * Returns the trained pair if this model contains it with the same {@code key}, that is, the same data and
     * settings.
     */
    Optional<TrainedPair> findTrainedPair(Pair pair, String key) {
        LinearMap map = stages.get(0);
        return Optional.ofNullable(pairIndices.get(pair))
                .filter(pairIndex -> pairStatistics.get(pairIndex).key().equals(key))
                .map(pairIndex -> new TrainedPair(
                        new Hyperplane(map.weights(pairIndex), map.offset(pairIndex)), pairStatistics.get(pairIndex)));
    }
}
