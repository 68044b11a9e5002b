package dev.mien.classifiers.powerset;

import dev.mien.classifiers.Attribute;
import dev.mien.classifiers.Trainer;
import dev.mien.core.batch.Batch;
import dev.mien.core.internal.Preconditions;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Trains an {@link AttributesPowerset}: PCA, LDA over the combinations, then a nearest-mean or k-nearest-neighbor
 * classifier. The result is deterministic for a seed and independent of the thread count. Instances are immutable: each
 * option returns a modified copy.
 *
 * <p>Where an option lists candidates, five-fold cross-validation on the training data selects the one with the lowest
 * log loss. Folds are grouped by person, and each has its own PCA. The out-of-fold scores also calibrate the
 * probabilities.
 *
 * <p>Only observed combinations become classes. A combination with one person cannot be validated and is rarely
 * predicted. Training uses about 12 KB of heap per face, in addition to the features.
 */
public final class PowersetTrainer {
    /** The hyperparameter candidates. An empty {@code neighborCounts} selects the nearest-mean classifier. */
    record Settings(
            List<Integer> components,
            List<Double> shrinkages,
            List<Integer> neighborCounts,
            Optional<String> tunedFor,
            long seed) {}

    static final PowersetTrainer DEFAULT = new PowersetTrainer(new Settings(
            List.of(4, 8, 16, 32, 64, 96, 128, 192, 256, 384, 512),
            List.of(0.0, 0.03, 0.1, 0.3, 0.7),
            List.of(),
            Optional.empty(),
            0));

    private static final String LABEL = "label";
    private static final int MAX_COMPONENTS = 4096;

    private final Settings settings;

    private PowersetTrainer(Settings settings) {
        this.settings = settings;
    }

    /**
     * {@return a copy with the paper's classifier: unregularized LDA and k-nearest neighbors} Probability calibration,
     * which the paper lacks, still applies.
     */
    public PowersetTrainer paper() {
        return shrinkages(0).nearestNeighbours();
    }

    /**
     * {@return a copy with different candidates for the number of principal components} The largest candidate
     * determines the training time and memory.
     *
     * @param candidates values from 1 to 4,096, which are clamped to what the data supports; the default is 11 values
     *     from 4 to 512
     * @throws IllegalArgumentException if {@code candidates} is empty or a value is out of range
     */
    public PowersetTrainer components(int... candidates) {
        return new PowersetTrainer(new Settings(
                validateCounts("components", candidates, MAX_COMPONENTS),
                settings.shrinkages,
                settings.neighborCounts,
                settings.tunedFor,
                settings.seed));
    }

    /**
     * {@return a copy with different candidates for the LDA covariance shrinkage} Shrinkage is an extension to the
     * paper, and improves accuracy when there are few faces per component.
     *
     * @param candidates values in [0, 1], where 0 is unregularized; the default is 0, 0.03, 0.1, 0.3 and 0.7
     * @throws IllegalArgumentException if {@code candidates} is empty or a value is out of range
     */
    public PowersetTrainer shrinkages(double... candidates) {
        Preconditions.checkArgument(candidates.length > 0, "shrinkages is empty; expected at least one candidate");
        List<Double> shrinkages = Arrays.stream(candidates)
                .mapToObj(shrinkage -> Preconditions.checkInRange("An element of shrinkages", shrinkage, 0, 1))
                .toList();
        return new PowersetTrainer(new Settings(
                settings.components, shrinkages, settings.neighborCounts, settings.tunedFor, settings.seed));
    }

    /** {@return a copy that classifies by the distance to each combination's mean, which is the default} */
    public PowersetTrainer nearestMean() {
        return withNeighborCounts(List.of());
    }

    /**
     * {@return a copy that classifies by k-nearest neighbors, with k selected from 1, 3, 7, 15, 31, 63 and 127} The
     * model and its file then contain the projection and attribute values of every training face: protect them like the
     * photos.
     */
    public PowersetTrainer nearestNeighbours() {
        return nearestNeighbours(1, 3, 7, 15, 31, 63, 127);
    }

    /**
     * {@return a copy like {@link #nearestNeighbours()}, with different candidates for k} The value is selected last,
     * in the subspace that is optimal for the nearest-mean classifier.
     *
     * @param candidates values of at least 1, which are clamped to the training set size
     * @throws IllegalArgumentException if {@code candidates} is empty or a value is less than 1
     */
    public PowersetTrainer nearestNeighbours(int... candidates) {
        return withNeighborCounts(validateCounts("nearestNeighbours", candidates, Integer.MAX_VALUE));
    }

    /**
     * {@return a copy that selects hyperparameters by the log loss of one attribute} By default the losses of all
     * attributes are summed.
     *
     * @param attribute the name of an attribute of the training data
     */
    public PowersetTrainer tunedFor(String attribute) {
        return new PowersetTrainer(new Settings(
                settings.components,
                settings.shrinkages,
                settings.neighborCounts,
                Optional.of(attribute),
                settings.seed));
    }

    /**
     * {@return a copy with a different random seed}
     *
     * @param seed the seed of the fold assignment; the default is 0
     */
    public PowersetTrainer seed(long seed) {
        return new PowersetTrainer(new Settings(
                settings.components, settings.shrinkages, settings.neighborCounts, settings.tunedFor, seed));
    }

    /**
     * Trains a powerset on all available processors.
     *
     * @param data the training faces and their attributes
     * @return the trained model
     * @throws IllegalArgumentException if fewer than two combinations have two people each
     */
    public AttributesPowerset train(AttributedFeatures data) {
        return train(data, Batch.onAllCores());
    }

    /**
     * Trains a powerset.
     *
     * @param data the training faces and their attributes
     * @param batch supplies the executor and receives progress events
     * @return the trained model
     * @throws IllegalArgumentException if fewer than two combinations have two people each
     */
    public AttributesPowerset train(AttributedFeatures data, Batch batch) {
        return new PowersetJob(data, settings).run(batch);
    }

    /**
     * {@return a trainer that models the faces' labels jointly with other attributes, and is tuned for the labels} The
     * labels become the attribute {@code "label"}.
     *
     * @param others the additional attributes; with none, the model is standard PCA and LDA
     */
    public Trainer<AttributeClassifier> forLabels(Attribute... others) {
        List<Attribute> jointAttributes = List.of(others);
        return (data, batch) -> {
            AttributedFeatures faces = AttributedFeatures.of(LABEL, data);
            for (Attribute other : jointAttributes) {
                faces = faces.with(other);
            }
            return tunedFor(LABEL).train(faces, batch).classifier(LABEL);
        };
    }

    private PowersetTrainer withNeighborCounts(List<Integer> candidates) {
        return new PowersetTrainer(
                new Settings(settings.components, settings.shrinkages, candidates, settings.tunedFor, settings.seed));
    }

    private static List<Integer> validateCounts(String name, int[] candidates, int max) {
        Preconditions.checkArgument(candidates.length > 0, "%s is empty; expected at least one candidate", name);
        return Arrays.stream(candidates)
                .mapToObj(count -> Preconditions.checkInRange("An element of " + name, count, 1, max))
                .toList();
    }
}
