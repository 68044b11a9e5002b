package dev.mien.classifiers.pairwise;

import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Trainer;
import dev.mien.classifiers.internal.pairwise.PairwiseJob;
import dev.mien.classifiers.internal.pairwise.PairwiseModel;
import dev.mien.classifiers.linear.LinearRanker;
import dev.mien.classifiers.svm.BinaryTrainer;
import dev.mien.classifiers.svm.LinearSvm;
import dev.mien.classifiers.svm.Mfsvm;
import dev.mien.core.batch.Batch;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.store.Codec;
import dev.mien.core.store.Section;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Trains a {@link PairwiseAttributeModel}. The model is independent of the sample order. Instances are immutable: each
 * option returns a modified copy.
 *
 * <p>The defaults extend the paper to imbalanced data, such as hundreds of faces of one name and five of another, where
 * the SVM intercepts would dominate the ranking. Features are centered on a common mean, class weights are balanced,
 * there is no intercept, and each pair's weight vector has unit norm. The ranking also uses a few latent axes shared by
 * all labels and learned from all faces. {@link #paper()} disables these extensions.
 */
public final class PairwiseTrainer implements Trainer<PairwiseAttributeModel> {

    static final PairwiseTrainer DEFAULT = new PairwiseTrainer(LinearSvm.withCost(1), true, 0, 100_000, null, null);

    /** The model file codec. It rejects a trainer with a checkpoint directory or an initial model. */
    public static final Codec<PairwiseTrainer> CODEC = Codec.of(
            "pairwise-trainer",
            PairwiseTrainer.class,
            PairwiseTrainer::write,
            in -> new PairwiseTrainer(
                    in.part("method", BinaryTrainer.class),
                    in.integer("evened") != 0,
                    in.longInteger("seed"),
                    in.integer("calibrationFaces"),
                    null,
                    null));

    private final BinaryTrainer method;
    private final boolean balanced;
    private final long seed;
    private final int calibrationFaces;
    private final @Nullable Path checkpointDirectory;
    private final @Nullable PairwiseModel initialModel;

    private PairwiseTrainer(
            BinaryTrainer method,
            boolean balanced,
            long seed,
            int calibrationFaces,
            @Nullable Path checkpointDirectory,
            @Nullable PairwiseModel initialModel) {
        this.method = method;
        this.balanced = balanced;
        this.seed = seed;
        this.calibrationFaces = Preconditions.checkAtLeast("calibrationFaces", calibrationFaces, 100);
        this.checkpointDirectory = checkpointDirectory;
        this.initialModel = initialModel;
    }

    /**
     * {@return a copy with the paper's configuration} It trains an {@link Mfsvm} with intercepts on uncentered features
     * and ranks labels by margin only, which assumes equal class sizes.
     */
    public PairwiseTrainer paper() {
        return new PairwiseTrainer(
                Mfsvm.of(LinearSvm.withCost(1).intercept(1)),
                false,
                seed,
                calibrationFaces,
                checkpointDirectory,
                initialModel);
    }

    /**
     * {@return a copy with a different binary trainer}
     *
     * @param method trains each pair's classifier; the default is one {@link LinearSvm} on all channels, with cost 1
     */
    public PairwiseTrainer method(BinaryTrainer method) {
        return new PairwiseTrainer(method, balanced, seed, calibrationFaces, checkpointDirectory, initialModel);
    }

    /** {@return the trainer of each pair's classifier} */
    public BinaryTrainer method() {
        return method;
    }

    /** {@return whether the extensions for imbalanced data are enabled, which is false after {@link #paper()}} */
    public boolean isBalanced() {
        return balanced;
    }

    /**
     * {@return a copy with a different random seed}
     *
     * @param seed the seed of the fold assignment and the solver; the default is 0
     */
    public PairwiseTrainer seed(long seed) {
        return new PairwiseTrainer(method, balanced, seed, calibrationFaces, checkpointDirectory, initialModel);
    }

    /** {@return the seed of the fold assignment and the solver} */
    public long seed() {
        return seed;
    }

    /**
     * {@return a copy with a different limit on the faces used to fit the shared axes and the calibration} Above the
     * limit, all labels get the same quota, of at least 10 faces. The pairwise classifiers always use all faces.
     *
     * @param count the maximum number of faces, at least 100; the default is 100,000
     * @throws IllegalArgumentException if {@code count} is less than 100
     */
    public PairwiseTrainer calibrationFaces(int count) {
        return new PairwiseTrainer(method, balanced, seed, count, checkpointDirectory, initialModel);
    }

    /** {@return the maximum number of faces used to fit the shared axes and the calibration} */
    public int calibrationFaces() {
        return calibrationFaces;
    }

    /**
     * {@return a copy that saves each trained pair to disk} Interrupted training resumes from the checkpoint and
     * produces the same model, and new labels are added as by {@link #startFrom}. Entries are keyed by a fingerprint of
     * the data and settings, so a stale pair is never reused.
     *
     * @param directory the checkpoint directory; it needs 4 bytes per feature per pair
     */
    public PairwiseTrainer checkpoint(Path directory) {
        return new PairwiseTrainer(method, balanced, seed, calibrationFaces, directory, initialModel);
    }

    /**
     * {@return a copy that extends an existing model with new labels, training only the new pairs} Pass both the old
     * and the new faces to {@code train}. The model's centering mean is reused, so existing attributes keep their
     * values. All pairs are retrained if the faces of the centering mean have changed, or are less than half of all
     * faces. With {@link #paper()}, which does not center, only the pairs of new or changed labels are trained.
     *
     * @param model the initial model
     * @throws IllegalArgumentException if {@code model} is compact or was not trained by a {@code PairwiseTrainer}
     */
    public PairwiseTrainer startFrom(PairwiseAttributeModel model) {
        if (!(model instanceof PairwiseModel trained)) {
            throw new IllegalArgumentException("model must be trained by a PairwiseTrainer; got " + model);
        }
        trained.requireExact("trained further");
        return new PairwiseTrainer(method, balanced, seed, calibrationFaces, checkpointDirectory, trained);
    }

    /**
     * {@inheritDoc}
     *
     * @throws IllegalArgumentException if there are fewer than two labels, a label has fewer than two people, or the
     *     weights of all pairs would exceed the available heap; all are checked before the first fit
     */
    @Override
    public PairwiseAttributeModel train(LabelledFeatures data, Batch batch) {
        return new PairwiseJob(this, data, checkpointDirectory, initialModel).trainModel(batch);
    }

    /**
     * {@return a trainer of only the {@link PairwiseAttributeModel#ranker()}} It does not retain the weights of all
     * pairs in memory.
     */
    public Trainer<LinearRanker> rankerOnly() {
        return (data, batch) -> new PairwiseJob(this, data, checkpointDirectory, initialModel)
                .trainRanker(batch, (pair, trained) -> {});
    }

    private void write(Section.Writer out) {
        Preconditions.checkArgument(
                checkpointDirectory == null && initialModel == null,
                "A trainer with checkpoint(...) or startFrom(...) cannot be serialized for distributed training."
                        + " Remove those options");
        out.part("method", method)
                .integer("evened", balanced ? 1 : 0)
                .integer("seed", seed)
                .integer("calibrationFaces", calibrationFaces);
    }
}
