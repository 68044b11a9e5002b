package dev.mien.examples;

import dev.mien.applications.FaceModel;
import dev.mien.core.store.Codecs;
import dev.mien.core.store.ModelFileException;
import dev.mien.features.FacePipeline;
import dev.mien.features.align.FaceAligner;
import dev.mien.features.detect.Detections;
import dev.mien.features.detect.FaceDetector;
import dev.mien.features.neural.NetworkCache;
import dev.mien.features.neural.OnnxEmbedding;
import dev.mien.features.neural.OnnxNetwork;
import dev.mien.features.neural.RemoteNetwork;
import dev.mien.features.neural.YuNet;
import dev.mien.models.BundledDetector;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Options that override the detector and the feature extractor of a pipeline. */
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class BackendOptions {
    private static final List<String> DETECTORS = List.of("bundled", "haar", "yunet");
    private static final List<String> EMBEDDINGS = List.of("sface");

    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    private @Nullable String detector;
    private @Nullable String embedding;
    private @Nullable Double minFaceFraction;

    @Option(
            names = "--detector",
            paramLabel = "NAME or FILE",
            description = "The face detector: bundled, haar, yunet (downloads 0.2 MB once), or a YuNet ONNX file.")
    void setDetector(String nameOrFile) {
        detector = requireNameOrFile(nameOrFile, DETECTORS);
    }

    @Option(
            names = "--embedding",
            paramLabel = "NAME or FILE",
            description = "The embedding network: sface (downloads 39 MB once), or an ArcFace-style ONNX file.")
    void setEmbedding(String nameOrFile) {
        embedding = requireNameOrFile(nameOrFile, EMBEDDINGS);
    }

    @Option(
            names = "--smallest-face",
            paramLabel = "FRACTION",
            description = "The minimum face width as a fraction of the photo's longer side, from 0.002 to 1."
                    + " Halving it quadruples the detection time. Default: the model's setting, or "
                    + FaceDetector.SMALLEST_FACE + ".")
    void setMinFaceFraction(double fraction) {
        try {
            minFaceFraction = Detections.checkSmallestFace(fraction);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(command.commandLine(), "--smallest-face: " + e.getMessage(), e);
        }
    }

    private String requireNameOrFile(String nameOrFile, List<String> names) {
        if (!names.contains(nameOrFile) && !Files.exists(Path.of(nameOrFile))) {
            throw new ParameterException(
                    command.commandLine(), nameOrFile + " is neither a file nor one of " + String.join(", ", names));
        }
        return nameOrFile;
    }

    /** Returns whether {@code --embedding} is set. */
    boolean hasEmbedding() {
        return embedding != null;
    }

    /** Returns the networks that were given as files. They are inputs, so no output may overwrite them. */
    List<Path> networkFiles() {
        return Stream.concat(resolveFile(detector, DETECTORS).stream(), resolveFile(embedding, EMBEDDINGS).stream())
                .toList();
    }

    /** Applies {@code --detector} and {@code --smallest-face} to {@code defaultDetector}. */
    FaceDetector applyTo(FaceDetector defaultDetector) throws IOException {
        FaceDetector selected = detector == null ? defaultDetector : createDetector(detector);
        return minFaceFraction == null ? selected : selected.withSmallestFace(minFaceFraction);
    }

    /** Returns a copy of {@code pipeline} with the selected detector and embedding. */
    FacePipeline applyTo(FacePipeline pipeline) throws IOException {
        FacePipeline.Builder builder = pipeline.toBuilder().detector(applyTo(pipeline.detector()));
        if (embedding != null) {
            builder.aligner(FaceAligner.arcFace())
                    .extractor(createExtractor(loadNetwork(embedding, EMBEDDINGS, RemoteNetwork.SFACE)));
        }
        return builder.build();
    }

    /**
     * Loads a model and applies the selected detector. The feature space of a trained model is fixed, so
     * {@code --embedding}, if set, must be the embedding that the model was trained on. So must {@code --detector} be
     * the training detector, if the model crops by its bounding box.
     */
    FaceModel loadModel(Path modelFile) throws IOException {
        FaceModel model = loadResolvingNetworks(modelFile);
        FacePipeline pipeline = applyTo(model.pipeline());
        if (!pipeline.space().equals(model.pipeline().space())) {
            throw new IllegalArgumentException("The model was not trained on " + embedding
                    + ". Train a model with this --embedding, and pass it as --model");
        }
        if (detector != null
                && pipeline.aligner().input() == FaceAligner.Input.BOX
                && !computeFingerprint(pipeline.detector())
                        .equals(computeFingerprint(model.pipeline().detector()))) {
            throw new ParameterException(
                    command.commandLine(),
                    modelFile + " was trained on the bounding boxes of another detector than " + detector
                            + ". Omit --detector, or train a model with it");
        }
        return model.withPipeline(pipeline);
    }

    /** Identifies a detector regardless of its minimum face size, which does not change its box convention. */
    private static String computeFingerprint(FaceDetector faceDetector) {
        return Codecs.installed().fingerprint(faceDetector.withSmallestFace(FaceDetector.SMALLEST_FACE));
    }

    /** Caches the selected networks only if the model refers to a network by its hash, and the cache lacks it. */
    private FaceModel loadResolvingNetworks(Path modelFile) throws IOException {
        try {
            return FaceModel.load(modelFile);
        } catch (ModelFileException e) {
            if (!(e.getCause() instanceof UncheckedIOException)) {
                throw e;
            }
            cacheNetworks();
            return FaceModel.load(modelFile);
        }
    }

    /** Validates each selected network by loading it, then adds it to the default cache. */
    private void cacheNetworks() throws IOException {
        if (detector != null && !Set.of("bundled", "haar").contains(detector)) {
            OnnxNetwork network = loadNetwork(detector, DETECTORS, RemoteNetwork.YUNET);
            YuNet.of(network).close();
            NetworkCache.standard().add(network);
        }
        if (embedding != null) {
            OnnxNetwork network = loadNetwork(embedding, EMBEDDINGS, RemoteNetwork.SFACE);
            createExtractor(network).close();
            NetworkCache.standard().add(network);
        }
    }

    private static FaceDetector createDetector(String nameOrFile) throws IOException {
        return switch (nameOrFile) {
            case "bundled" -> BundledDetector.detector();
            case "haar" -> FaceDetector.haar().refinedBy(BundledDetector.locator(), 0.5);
            default ->
                YuNet.of(loadNetwork(nameOrFile, DETECTORS, RemoteNetwork.YUNET))
                        .refinedBy(BundledDetector.locator());
        };
    }

    private static OnnxEmbedding createExtractor(OnnxNetwork network) {
        boolean sface = network.sha256().equals(RemoteNetwork.SFACE.sha256());
        return sface ? OnnxEmbedding.sface(network) : OnnxEmbedding.arcFace(network);
    }

    private static OnnxNetwork loadNetwork(String nameOrFile, List<String> names, RemoteNetwork remoteNetwork)
            throws IOException {
        Optional<Path> file = resolveFile(nameOrFile, names);
        return file.isPresent()
                ? OnnxNetwork.read(file.get())
                : NetworkCache.standard().download(remoteNetwork);
    }

    private static Optional<Path> resolveFile(@Nullable String nameOrFile, List<String> names) {
        return Optional.ofNullable(nameOrFile)
                .filter(text -> !names.contains(text))
                .map(Path::of);
    }
}
