package dev.mien.examples;

import dev.mien.applications.dataset.Extraction;
import dev.mien.applications.dataset.FaceDataset;
import dev.mien.applications.verify.FaceVerifier;
import dev.mien.classifiers.verify.Verifier;
import dev.mien.core.batch.Batch;
import dev.mien.features.FacePipeline;
import dev.mien.models.Pretrained;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The {@code train-verifier} command: models within-person variation, and saves it for {@link VerifyCommand}. */
@Command(name = "train-verifier", description = "Train a verifier on photos that are labeled by identity.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class TrainVerifierCommand implements Callable<Integer> {
    @Mixin
    DatasetOptions datasetOptions;

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "The output model file.")
    Path modelFile;

    @Mixin
    BackendOptions backendOptions;

    @Spec
    CommandSpec command;

    @Override
    public Integer call() throws IOException {
        new OutputValidator(
                        command.commandLine(),
                        Stream.concat(Stream.of(datasetOptions.path), backendOptions.networkFiles().stream()))
                .reserve("--out", modelFile, OutputKind.MODEL);
        try (FacePipeline pipeline = backendOptions.applyTo(Pretrained.verificationPipeline());
                ProgressBars progressBars =
                        new ProgressBars(command.commandLine().getErr())) {
            FaceDataset dataset = datasetOptions.readDataset();
            Batch batch = Batch.onAllCores().withProgress(progressBars);
            Extraction faces = dataset.extract(pipeline, batch);
            int exitStatus =
                    DatasetOptions.reportSkipped(faces, command.commandLine().getErr());
            FaceVerifier.of(pipeline, Verifier.trainer().train(faces.features(), batch))
                    .save(modelFile);
            command.commandLine()
                    .getOut()
                    .printf(
                            "Saved %s: a verifier from %d photos, %d skipped%n",
                            modelFile, faces.photos().size(), faces.skipped().size());
            return exitStatus;
        }
    }
}
