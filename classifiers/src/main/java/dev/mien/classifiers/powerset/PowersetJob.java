package dev.mien.classifiers.powerset;

import dev.mien.classifiers.Folds;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Sample;
import dev.mien.classifiers.internal.linear.TrainingSet;
import dev.mien.classifiers.powerset.HyperparameterSearch.Candidate;
import dev.mien.core.batch.Batch;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.math.Lda;
import dev.mien.core.math.LinearMap;
import dev.mien.core.math.Pca;
import dev.mien.core.math.SparseVector;
import dev.mien.core.store.Provenance;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** One training run of a powerset: per-fold PCA, hyperparameter search, and a final fit on all faces. */
final class PowersetJob {

    /** A fold index that holds out no face, used for the final fit. */
    private static final int NO_FOLD = -1;

    private final PowersetTrainer.Settings settings;
    private final LabelledFeatures data;

    private final CombinationIndex combinations;
    private final List<String> tuningAttributes;
    private final int[] labels;
    private final int[] foldIndices;

    PowersetJob(AttributedFeatures attributed, PowersetTrainer.Settings settings) {
        this.settings = settings;
        this.data = attributed.faces();

        this.combinations = CombinationIndex.of(attributed);
        this.tuningAttributes = settings.tunedFor().map(List::of).orElse(combinations.names());
        this.labels = combinations.findClassIndices(attributed);
        LabelledFeatures byClass = LabelledFeatures.of(IntStream.range(0, labels.length)
                .mapToObj(faceIndex -> {
                    Sample sample = data.samples().get(faceIndex);
                    return new Sample(sample.features(), Integer.toString(labels[faceIndex]), sample.person());
                })
                .toList());
        long validatedClassCount = byClass.peoplePerLabel().values().stream()
                .filter(personCount -> personCount >= TrainingSet.MIN_PEOPLE)
                .count();
        Preconditions.checkArgument(
                validatedClassCount > 1,
                "Training requires at least two %s with faces of %d people each; got %d. The face counts are %s",
                combinations.names().size() == 1 ? "labels" : "combinations of " + combinations.names(),
                TrainingSet.MIN_PEOPLE,
                validatedClassCount,
                combinations.computeCountsByName());
        this.foldIndices = Folds.of(byClass, Folds.COUNT, settings.seed());
    }

    AttributesPowerset run(Batch batch) {
        List<AttributeMarginal> tuningMarginals =
                tuningAttributes.stream().map(combinations::getMarginal).toList();
        List<SparseVector> features = data.samples().stream()
                .map(sample -> sample.features().values())
                .toList();
        Optional<GramMatrixEmbedding> embedding =
                Optional.of(features).filter(GramMatrixEmbedding::isBeneficial).map(GramMatrixEmbedding::new);
        List<SparseVector> faces =
                embedding.map(GramMatrixEmbedding::computeCoordinates).orElse(features);
        List<Integer> folds = IntStream.range(NO_FOLD, Folds.COUNT)
                .filter(this::isUsable)
                .boxed()
                .toList();
        int minTrainingSize = folds.stream()
                .mapToInt(fold -> (int) streamTrainingIndices(fold).count())
                .min()
                .orElseThrow();
        List<Integer> componentCounts =
                capCandidates(settings.components(), Math.min(faces.get(0).length(), minTrainingSize - 1));
        int maxComponents = componentCounts.get(componentCounts.size() - 1);
        List<ProjectedFold> projectedFolds =
                batch.map("Finding principal components", folds, fold -> projectFold(faces, fold, maxComponents));

        HyperparameterSearch search = new HyperparameterSearch(
                projectedFolds.stream().skip(1).map(ProjectedFold::split).toList(), combinations, tuningMarginals);
        Candidate candidate = search.selectSubspace(componentCounts, settings.shrinkages(), batch);
        if (!settings.neighborCounts().isEmpty()) {
            candidate = search.selectNeighborCount(
                    candidate, capCandidates(settings.neighborCounts(), minTrainingSize), batch);
        }
        return buildModel(projectedFolds.get(0), candidate, embedding);
    }

    /** Returns whether a fold holds out at least one face and retains at least two training classes. */
    private boolean isUsable(int fold) {
        return fold == NO_FOLD
                || (streamTrainingIndices(fold).count() < labels.length
                        && streamTrainingIndices(fold)
                                        .map(faceIndex -> labels[faceIndex])
                                        .distinct()
                                        .count()
                                > 1);
    }

    private IntStream streamTrainingIndices(int fold) {
        return IntStream.range(0, labels.length).filter(faceIndex -> foldIndices[faceIndex] != fold);
    }

    private ProjectedFold projectFold(List<SparseVector> faces, int fold, int componentCount) {
        Iterable<float[]> rows = () -> streamTrainingIndices(fold)
                .mapToObj(faceIndex -> faces.get(faceIndex).toArray())
                .iterator();
        LinearMap projection = Pca.fit(rows, componentCount).projection();
        FoldSplit split = new FoldSplit(
                projection.applyAll(faces), labels, combinations.size(), faceIndex -> foldIndices[faceIndex] != fold);
        return new ProjectedFold(split, Optional.of(projection).filter(unused -> fold == NO_FOLD));
    }

    private AttributesPowerset buildModel(
            ProjectedFold fullData, Candidate candidate, Optional<GramMatrixEmbedding> embedding) {
        Lda lda = fullData.split.fitLda(candidate.componentCount()).shrunk(candidate.shrinkage());
        ClassScorer scorer = candidate.neighborCount() == 0
                ? NearestMeanScorer.of(lda, combinations.size())
                : fullData.split.createKnnScorer(lda, candidate.componentCount(), candidate.neighborCount());
        LinearMap pca = fullData.projection.orElseThrow();
        LinearMap combined = pca.andThen(padInputs(lda.projection(), pca.outputCount()));
        LinearMap projection = embedding
                .map(gramEmbedding -> gramEmbedding.toFeatureSpace(combined))
                .orElse(combined);
        return new PowersetModel(
                data.space(), projection, scorer, candidate.calibration(), createProvenance(candidate));
    }

    private Provenance createProvenance(Candidate candidate) {
        Map<String, Object> parameters = new TreeMap<>(Map.of(
                "trainer", "attributes-powerset",
                "seed", settings.seed(),
                "attributes", combinations.names(),
                "tunedFor", tuningAttributes,
                "components", candidate.componentCount(),
                "shrinkage", candidate.shrinkage(),
                "rule", candidate.neighborCount() == 0 ? "nearest-mean" : "nearest-neighbours"));
        if (candidate.neighborCount() > 0) {
            parameters.put("neighbours", candidate.neighborCount());
        }
        return Provenance.of(parameters, combinations.computeCountsByName(), data.terms());
    }

    /** Extends a map to {@code inputCount} inputs with zero weights. */
    private static LinearMap padInputs(LinearMap map, int inputCount) {
        LinearMap.Builder padded = LinearMap.builder(inputCount, map.outputCount());
        for (int output = 0; output < map.outputCount(); output++) {
            padded.output(output, Arrays.copyOf(map.weights(output), inputCount), map.offset(output));
        }
        return padded.build();
    }

    /** Clamps the candidates to {@code limit}, and returns the distinct values in ascending order. */
    private static List<Integer> capCandidates(List<Integer> candidates, int limit) {
        return candidates.stream()
                .map(value -> Math.min(value, limit))
                .distinct()
                .sorted()
                .toList();
    }

    /**
     * A fold's PCA coefficients. Only the final fit retains the projection, which is large for long feature vectors.
     */
    private record ProjectedFold(FoldSplit split, Optional<LinearMap> projection) {}
}
