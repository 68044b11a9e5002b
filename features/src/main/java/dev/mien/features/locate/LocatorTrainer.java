package dev.mien.features.locate;

import dev.mien.core.batch.Batch;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.store.Provenance;
import dev.mien.features.locate.PerceptronTrainer.Hyperparameters;
import dev.mien.features.photo.Photo;
import java.util.List;
import java.util.Map;

/** Trains a {@link LandmarkLocator}. Instances are immutable: each setter returns a modified copy. */
public final class LocatorTrainer {
    private static final int MIN_FACE_COUNT = 20;

    static final LocatorTrainer DEFAULT = new LocatorTrainer(8, 16, 0, "");

    private final int copies;
    private final int epochs;
    private final long seed;
    private final String terms;

    private LocatorTrainer(int copies, int epochs, long seed, String terms) {
        this.copies = Preconditions.checkInRange("copies", copies, 1, 100);
        this.epochs = Preconditions.checkInRange("epochs", epochs, 1, 1000);
        this.seed = seed;
        this.terms = terms;
    }

    /**
     * Sets the number of augmented copies of each face. Training time and memory are proportional to it.
     *
     * @param copies the number of copies, in [1, 100]; the default is 8
     * @return a modified copy of this trainer
     * @throws IllegalArgumentException if {@code copies} is out of range
     */
    public LocatorTrainer copies(int copies) {
        return new LocatorTrainer(copies, epochs, seed, terms);
    }

    /**
     * Sets the number of training epochs of each network.
     *
     * @param epochs the number of epochs, in [1, 1000]; the default is 16
     * @return a modified copy of this trainer
     * @throws IllegalArgumentException if {@code epochs} is out of range
     */
    public LocatorTrainer epochs(int epochs) {
        return new LocatorTrainer(copies, epochs, seed, terms);
    }

    /**
     * Sets the seed from which all random numbers are derived.
     *
     * @param seed the seed; the default is 0
     * @return a modified copy of this trainer
     */
    public LocatorTrainer seed(long seed) {
        return new LocatorTrainer(copies, epochs, seed, terms);
    }

    /**
     * Sets the terms of use of the training photos, which are recorded in the locator's provenance.
     *
     * @param terms the text of the terms; the default is empty
     * @return a modified copy of this trainer
     */
    public LocatorTrainer terms(String terms) {
        return new LocatorTrainer(copies, epochs, seed, terms);
    }

    /**
     * Trains a locator using all cores. See {@link #train(List, List, Batch)}.
     *
     * @param faces at least 20 annotated faces
     * @param backgrounds photos that contain no face
     * @return the trained locator
     * @throws IllegalArgumentException if there are fewer than 20 faces
     */
    public LandmarkLocator train(List<LandmarkedPhoto> faces, List<Photo> backgrounds) {
        return train(faces, backgrounds, Batch.onAllCores());
    }

    /**
     * Trains a locator. The result depends on the seed, but not on the number of threads.
     *
     * @param faces at least 20 annotated faces; an accurate locator requires thousands
     * @param backgrounds photos that contain no face, as diverse as possible; upside-down copies of the faces are used
     *     as additional negatives
     * @param batch the executor and progress listener
     * @return the trained locator
     * @throws IllegalArgumentException if there are fewer than 20 faces
     */
    public LandmarkLocator train(List<LandmarkedPhoto> faces, List<Photo> backgrounds, Batch batch) {
        Preconditions.checkAtLeast("faces.size()", faces.size(), MIN_FACE_COUNT);
        CascadeTrainingJob job = new CascadeTrainingJob(faces, backgrounds, copies, seed, batch);
        ProposalNetwork proposalNetwork = job.trainProposalNetwork(new Hyperparameters(List.of(24), epochs, 0.03, 1));
        List<RegressionStage> stages =
                job.trainStages(proposalNetwork, new Hyperparameters(List.of(96, 64), epochs, 0.12, 4));
        Provenance provenance = Provenance.of(
                Map.of("copies", copies, "epochs", epochs, "seed", seed),
                Map.of("face", faces.size(), "background", backgrounds.size()),
                terms);
        return new LandmarkLocator(proposalNetwork, stages, provenance);
    }
}
