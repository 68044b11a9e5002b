package dev.mien.features.locate;

import dev.mien.core.batch.Batch;
import dev.mien.core.store.Provenance;
import dev.mien.features.locate.PerceptronTrainer.Hyperparameters;
import dev.mien.features.photo.Photo;
import java.util.List;
import java.util.Map;

/** Trains a locator with narrow networks and two of the five stages, so that its file is 30 kB instead of 1 MB. */
public final class SmallLocator {
    private SmallLocator() {}

    public static LandmarkLocator train(List<LandmarkedPhoto> faces, List<Photo> backgrounds) {
        CascadeTrainingJob job = new CascadeTrainingJob(faces, backgrounds, 4, 1, Batch.serial());
        Hyperparameters hyperparameters = new Hyperparameters(List.of(6), 1, 0, 1);
        ProposalNetwork proposalNetwork = job.trainProposalNetwork(hyperparameters);
        List<RegressionStage> stages = job.trainStages(proposalNetwork, hyperparameters);
        return new LandmarkLocator(
                proposalNetwork, List.of(stages.get(0), stages.get(2)), Provenance.of(Map.of(), Map.of(), ""));
    }
}
