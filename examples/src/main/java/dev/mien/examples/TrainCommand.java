package dev.mien.examples;

import dev.mien.applications.FaceClassifier;
import dev.mien.applications.attribute.AttributeTrainer;
import dev.mien.applications.attribute.Trained;
import dev.mien.applications.dataset.Extraction;
import dev.mien.applications.dataset.FaceDataset;
import dev.mien.applications.dataset.LabelledPhoto;
import dev.mien.applications.exchange.NpyFile;
import dev.mien.applications.exchange.NpyLabels;
import dev.mien.core.batch.Batch;
import dev.mien.features.FacePipeline;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The {@code train} command: trains a classifier or a regressor, and saves it for {@link DescribeCommand}. */
@Command(
        name = "train",
        description = "Train a classifier or a regressor on labeled photos, and save the model.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class TrainCommand implements Callable<Integer> {
    @Mixin
    DatasetOptions datasetOptions;

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "The output model file.")
    Path modelFile;

    @Mixin
    TrainingOptions trainingOptions;

    @Option(
            names = "--min-people",
            paramLabel = "N",
            description = "Exclude labels with fewer than N people. Default: 5, or 1 for alsr and src.")
    @Nullable
    Integer minPeople;

    @Option(
            names = "--unsure-below",
            paramLabel = "P",
            description = "The confidence threshold below which a classifier abstains. Default: 0.8.")
    double confidenceThreshold = FaceClassifier.DEFAULT_CONFIDENCE_THRESHOLD;

    @Option(
            names = "--cross-validate",
            description = "Also cross-validate on held-out people, which takes five times as long."
                    + " Implied by --report and --predictions.")
    boolean crossValidate;

    @Mixin
    ReportOptions reportOptions;

    @Option(
            names = "--features",
            paramLabel = "FILE",
            description = "Also write the features as a NumPy .npy file, and their labels as FILE.labels.npy.")
    @Nullable
    Path featuresFile;

    @Mixin
    BackendOptions backendOptions;

    @Spec
    CommandSpec command;

    @Override
    public Integer call() throws IOException {
        trainingOptions.validate();
        if (backendOptions.hasEmbedding() && "alsr".equals(trainingOptions.method)) {
            throw new ParameterException(
                    command.commandLine(), "--method alsr operates on pixels. Use --method src with --embedding");
        }
        AttributeTrainer.Builder builder = createTrainerBuilder();
        reportOptions.reserveOutputs(new OutputValidator(
                        command.commandLine(),
                        Stream.concat(Stream.of(datasetOptions.path), backendOptions.networkFiles().stream()))
                .reserve("--out", modelFile, OutputKind.MODEL)
                .reserve("--features", featuresFile, OutputKind.FEATURES)
                .reserve(
                        "--features",
                        featuresFile == null ? null : resolveLabelsFile(featuresFile),
                        OutputKind.FEATURE_LABELS));
        PrintWriter err = command.commandLine().getErr();
        try (FacePipeline pipeline = backendOptions.applyTo(trainingOptions.createPipeline(
                        Files.isDirectory(datasetOptions.path) ? "" : datasetOptions.labelColumn));
                ProgressBars progressBars = new ProgressBars(err)) {
            FaceDataset dataset = datasetOptions.readDataset();
            trainingOptions.requireColumns(dataset);
            AttributeTrainer trainer = builder.pipeline(pipeline)
                    .batch(Batch.onAllCores().withProgress(progressBars))
                    .build();
            Trained<?, ?> trained = trainingOptions.isRegressionTask(dataset, resolveMinPeople())
                    ? trainer.trainNumber(dataset)
                    : trainer.train(dataset);
            int exitStatus = DatasetOptions.reportSkipped(trained.faces(), err);
            saveOutputs(trained);
            if (crossValidate || reportOptions.hasOutput()) {
                reportCrossValidation(trained);
            }
            return exitStatus;
        }
    }

    private AttributeTrainer.Builder createTrainerBuilder() {
        try {
            AttributeTrainer.Builder builder = trainingOptions.applyTo(
                    AttributeTrainer.builder().unsureBelow(confidenceThreshold), datasetOptions.cacheDirectory);
            return trainingOptions.storesGallery() && resolveMinPeople() == 1
                    ? builder
                    : builder.minPeople(resolveMinPeople());
        } catch (IllegalArgumentException e) {
            throw new ParameterException(command.commandLine(), e.getMessage(), e);
        }
    }

    private int resolveMinPeople() {
        return Objects.requireNonNullElse(minPeople, trainingOptions.storesGallery() ? 1 : 5);
    }

    private void saveOutputs(Trained<?, ?> trained) throws IOException {
        Extraction faces = trained.faces();
        trained.model().save(modelFile);
        command.commandLine()
                .getOut()
                .printf(
                        "Saved %s: %s from %d photos, %d skipped%n",
                        modelFile,
                        trained.model() instanceof FaceClassifier model
                                ? model.classifier().labels().size() + " labels"
                                : "a number",
                        faces.photos().size(),
                        faces.skipped().size());
        if (trainingOptions.storesGallery()) {
            command.commandLine()
                    .getErr()
                    .println("The model contains the pixels or features of every training face."
                            + " Protect it like the photos.");
        }
        if (featuresFile != null) {
            NpyFile.write(featuresFile, faces.features());
            NpyLabels.write(
                    resolveLabelsFile(featuresFile),
                    faces.photos().stream().map(LabelledPhoto::label).toList());
        }
    }

    private void reportCrossValidation(Trained<?, ?> trained) throws IOException {
        command.commandLine().getOut().println("Cross-validated " + trained.evaluation());
        reportOptions.write(trained.evaluation());
    }

    private static Path resolveLabelsFile(Path featuresFile) {
        return featuresFile.resolveSibling(
                String.valueOf(featuresFile.getFileName()).replaceFirst("(\\.npy)?$", ".labels.npy"));
    }
}
