package dev.mien.classifiers.verify;

import dev.mien.classifiers.Folds;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Sample;
import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.batch.Batch;
import dev.mien.core.internal.math.L2Normalizer;
import dev.mien.core.math.Kernels;
import dev.mien.core.math.LinearMap;
import dev.mien.core.math.SparseVector;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Trains a {@link WhitenedCosineMetric}, selecting each view's hyperparameters by cross-validated ROC AUC. */
final class WhitenedCosineTrainer {
    private static final int MAX_COMPONENTS = 400;
    private static final int FACES_PER_COMPONENT = 3;
    private static final int NO_FOLD = -1;

    private final LabelledFeatures data;
    private final VerificationPairs pairs;
    private final Batch batch;
    private final int componentCount;
    private final Map<String, String> settings = new TreeMap<>(Map.of("method", "whitened cosine"));
    private final List<WhitenedCosineMetric.View> views = new ArrayList<>();
    private final List<float[]> heldOutScoresByView = new ArrayList<>();

    private WhitenedCosineTrainer(LabelledFeatures data, VerificationPairs pairs, Batch batch) {
        this.data = data;
        this.pairs = pairs;
        this.batch = batch;
        this.componentCount = Math.min(MAX_COMPONENTS, data.size() / FACES_PER_COMPONENT);
    }

    /** Trains one view per maximal sequence of equal-length channels, which is treated as one feature type. */
    static SimilarityMetric.TrainingResult train(LabelledFeatures data, VerificationPairs pairs, Batch batch) {
        WhitenedCosineTrainer trainer = new WhitenedCosineTrainer(data, pairs, batch);
        FeatureSpace space = data.space();
        List<Integer> lengths = space.channelLengths();
        for (int first = 0, next = 1; first < lengths.size(); next++) {
            if (next == lengths.size() || !lengths.get(next).equals(lengths.get(first))) {
                trainer.addView(space.channelOffset(first), space.channelOffset(next));
                first = next;
            }
        }
        return new SimilarityMetric.TrainingResult(
                new WhitenedCosineMetric(List.copyOf(trainer.views)),
                IntStream.range(0, pairs.all().size())
                        .mapToObj(trainer::getHeldOutScores)
                        .toList(),
                trainer.settings);
    }

    private void addView(int start, int end) {
        List<FeatureVector> faces =
                data.samples().stream().map(Sample::features).toList();
        BlockPca blockPca = BlockPca.fit(faces, start, end, componentCount, batch);
        List<float[]> rows = batch.map("Projecting features", faces, blockPca::apply);
        List<FloatBuffer> scores = WccnTransform.SETTINGS.stream()
                .map(setting -> FloatBuffer.allocate(pairs.all().size()))
                .toList();
        for (List<float[]> foldScores : batch.map(
                "Scoring held-out pairs",
                IntStream.range(0, Folds.COUNT).boxed().toList(),
                fold -> scoreFoldBySetting(rows, fold))) {
            IntStream.range(0, foldScores.size())
                    .forEach(setting -> scores.get(setting).put(foldScores.get(setting)));
        }
        List<Double> aucs =
                scores.stream().map(buffer -> pairs.computeAuc(buffer.array())).toList();
        int best = aucs.indexOf(Collections.max(aucs));
        WccnTransform finalTransform = fitWccnExcludingFold(rows, NO_FOLD);
        WccnTransform.Setting setting = WccnTransform.SETTINGS.get(best);
        LinearMap map = finalTransform
                .projection()
                .andThen(finalTransform.createWhiteningMap(setting))
                .quantized();
        views.add(new WhitenedCosineMetric.View(blockPca, map));
        heldOutScoresByView.add(scores.get(best).array());
        settings.put("view " + views.size(), map.outputCount() + " components, shrinkage " + setting.shrinkage());
    }

    private List<float[]> scoreFoldBySetting(List<float[]> rows, int fold) {
        WccnTransform whitening = fitWccnExcludingFold(rows, fold);
        Map<Integer, SparseVector> projected = pairs.selectFacesInFold(fold)
                .boxed()
                .collect(Collectors.toMap(
                        face -> face,
                        face -> SparseVector.of(whitening.projection().apply(SparseVector.of(rows.get(face))))));
        List<VerificationPairs.Pair> foldPairs = pairs.selectFold(fold);
        return WccnTransform.SETTINGS.stream()
                .map(whitening::createWhiteningMap)
                .map(map -> {
                    float[][] whitened = new float[rows.size()][];
                    projected.forEach(
                            (face, values) -> whitened[face] = L2Normalizer.normalizeInPlace(map.apply(values)));
                    float[] cosines = new float[foldPairs.size()];
                    for (int i = 0; i < cosines.length; i++) {
                        VerificationPairs.Pair pair = foldPairs.get(i);
                        cosines[i] = Kernels.get()
                                .dot(whitened[pair.first()], 0, whitened[pair.second()], 0, map.outputCount());
                    }
                    return cosines;
                })
                .toList();
    }

    private WccnTransform fitWccnExcludingFold(List<float[]> rows, int fold) {
        List<List<float[]>> people = VerificationPairs.groupByPerson(data, pairs.selectFacesOutsideFold(fold)).stream()
                .map(faces -> faces.stream().map(rows::get).toList())
                .toList();
        return new WccnTransform(people, Math.min(componentCount, rows.get(0).length));
    }

    private float[] getHeldOutScores(int pairIndex) {
        float[] scores = new float[views.size()];
        for (int view = 0; view < scores.length; view++) {
            scores[view] = heldOutScoresByView.get(view)[pairIndex];
        }
        return scores;
    }
}
