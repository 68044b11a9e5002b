package dev.mien.classifiers.internal.pairwise;

import dev.mien.classifiers.Folds;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.internal.linear.FoldAssignment;
import dev.mien.classifiers.linear.LinearRanker;
import dev.mien.classifiers.pairwise.Pair;
import dev.mien.classifiers.pairwise.PairwiseAttributeModel;
import dev.mien.classifiers.pairwise.PairwiseTrainer;
import dev.mien.core.batch.Batch;
import dev.mien.core.internal.store.FileCache;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Executes a {@link PairwisePlan} in this JVM, reusing pairs from an initial model or a checkpoint directory. */
public final class PairwiseJob {
    private final LabelledFeatures data;
    private final @Nullable Path checkpointDirectory;
    private final @Nullable PairwiseModel initialModel;
    private final SortedMap<String, ClassSamples> samplesByLabel = new TreeMap<>();
    private final PairwisePlan plan;

    /** Assigns the folds and resolves the centering reference. */
    public PairwiseJob(
            PairwiseTrainer settings,
            LabelledFeatures data,
            @Nullable Path checkpointDirectory,
            @Nullable PairwiseModel initialModel) {
        FoldAssignment foldAssignment = new FoldAssignment(Folds.listLabelledPeople(data), settings.seed());
        this.data = data;
        this.checkpointDirectory = checkpointDirectory;
        this.initialModel = initialModel;
        ClassSamples.groupByLabel(data.samples(), foldAssignment.foldsByPerson())
                .forEach(samples -> samplesByLabel.put(samples.label(), samples));
        this.plan = PairwisePlan.of(settings, foldAssignment, data.space(), data.terms(), this::resolveCentering);
    }

    private CenteringReference resolveCentering() {
        List<String> keys =
                samplesByLabel.values().stream().map(ClassSamples::key).toList();
        Predicate<CenteringReference> isReusable = candidate -> candidate.isReusableFor(keys, data.size());
        return Optional.ofNullable(initialModel)
                .flatMap(PairwiseModel::centering)
                .filter(isReusable)
                .or(() -> Optional.ofNullable(checkpointDirectory)
                        .flatMap(CenteringReference::loadFromCheckpoint)
                        .filter(isReusable))
                .or(() -> samplesByLabel.values().stream()
                        .map(ClassSamples::computeCentering)
                        .reduce(CenteringReference::merge))
                .orElseThrow();
    }

    /** Trains the full model, after checking that the heap can hold the weights of all pairs. */
    public PairwiseAttributeModel trainModel(Batch batch) {
        long featureBytes = data.samples().stream()
                .mapToLong(sample -> sample.features().values().sizeInBytes())
                .sum();
        int initialPairCount = initialModel == null ? 0 : initialModel.pairs().size();
        CapacityCheck.checkHeap(
                samplesByLabel.size(),
                data.space(),
                featureBytes + initialPairCount * CapacityCheck.computeBytesPerPair(data.space()));
        PairwiseModelAssembler assembler = plan.createAssembler();
        return assembler.buildModel(trainRanker(batch, assembler::addPair));
    }

    /** Trains the ranker, passing each trained pair to {@code pairConsumer} without retaining it. */
    public LinearRanker trainRanker(Batch batch, BiConsumer<Pair, TrainedPair> pairConsumer) {
        if (checkpointDirectory != null) {
            CapacityCheck.checkDisk(samplesByLabel.size(), data.space(), checkpointDirectory);
            plan.centering().saveToCheckpoint(checkpointDirectory);
        }
        Map<String, MarginAccumulator> margins = new HashMap<>();
        batch.run(
                "Training pairs",
                PairOrder.listPairs(List.copyOf(samplesByLabel.keySet())),
                this::getOrTrainPair,
                outcome -> {
                    plan.addToMargins(outcome.item(), outcome.value(), margins);
                    pairConsumer.accept(outcome.item(), outcome.value());
                });
        return plan.calibrateRanker(margins, List.copyOf(samplesByLabel.values()), batch);
    }

    private TrainedPair getOrTrainPair(Pair pair) throws IOException {
        ClassSamples first = Objects.requireNonNull(samplesByLabel.get(pair.first()));
        ClassSamples second = Objects.requireNonNull(samplesByLabel.get(pair.second()));
        String key = plan.computePairKey(first, second);
        Optional<TrainedPair> reused =
                Optional.ofNullable(initialModel).flatMap(model -> model.findTrainedPair(pair, key));
        if (reused.isPresent()) {
            return reused.get();
        }
        return checkpointDirectory == null
                ? plan.trainPair(first, second)
                : new FileCache<>(TrainedPair.class, TrainedPair.CODECS, checkpointDirectory)
                        .getOrCompute(key, () -> plan.trainPair(first, second));
    }
}
