package dev.mien.examples;

import dev.mien.applications.age.AgeBand;
import dev.mien.applications.age.CompositeAge;
import dev.mien.applications.attribute.AttributeTrainer;
import dev.mien.applications.dataset.Columns;
import dev.mien.applications.dataset.FaceDataset;
import dev.mien.applications.dataset.LabelledPhoto;
import dev.mien.applications.powerset.BoxPipelines;
import dev.mien.applications.sparse.AlsrPreset;
import dev.mien.classifiers.Attribute;
import dev.mien.classifiers.Prior;
import dev.mien.classifiers.composite.CompositeRegressor;
import dev.mien.classifiers.composite.CompositeTrainer;
import dev.mien.classifiers.linear.OneAgainstAll;
import dev.mien.classifiers.pairwise.PairwiseAttributeModel;
import dev.mien.classifiers.pairwise.PairwiseTrainer;
import dev.mien.classifiers.powerset.AttributesPowerset;
import dev.mien.classifiers.powerset.PowersetTrainer;
import dev.mien.classifiers.sparse.SparseRepClassifier;
import dev.mien.classifiers.sparse.SparseTrainer;
import dev.mien.classifiers.svm.LinearSvm;
import dev.mien.classifiers.svm.Mfsvm;
import dev.mien.features.FacePipeline;
import dev.mien.features.align.FaceAligner;
import dev.mien.features.texture.Hog;
import dev.mien.features.texture.Lbp;
import dev.mien.features.texture.Pixels;
import dev.mien.models.BundledDetector;
import dev.mien.models.Pretrained;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Options that select the task type, the training method and the features. */
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class TrainingOptions {
    private static final List<String> CLASSIFICATION_METHODS =
            List.of("one-against-all", "svm", "mfsvm", "lda", "knn", "powerset", "alsr", "src");
    private static final List<String> REGRESSION_METHODS = List.of("ordinal", "composite");
    private static final List<String> PAPER_PRESET_METHODS = List.of("mfsvm", "powerset", "composite");

    /** Classification or regression. The constant names are the values of {@code --kind}. */
    enum TaskType {
        CATEGORY,
        NUMBER
    }

    @Option(
            names = "--kind",
            paramLabel = "KIND",
            description =
                    "category or number. Default: number if the labels are numeric, with over ten distinct values.")
    @Nullable
    TaskType taskType;

    @Option(
            names = "--method",
            paramLabel = "M",
            description = "For a category: one-against-all (the default), svm or mfsvm per pair of labels, lda,"
                    + " knn, powerset, alsr or src. For a number: ordinal (the default) or composite.")
    @Nullable
    String method;

    @Option(
            names = "--with",
            split = ",",
            paramLabel = "COLUMN",
            description = "The auxiliary label columns of powerset or composite.")
    List<String> auxiliaryColumns = new ArrayList<>();

    @Option(
            names = "--preset",
            paramLabel = "NAME",
            description = "paper: the features and settings of the method's paper, for mfsvm (the default here),"
                    + " powerset and composite.")
    @Nullable
    String preset;

    @Option(
            names = "--extractor",
            paramLabel = "NAME",
            description = "joined (the default: the face network and LLC), network (the default for a column named"
                    + " age), llc, inner-face, lbp, hog or pixels.")
    @Nullable
    String extractor;

    @Option(
            names = "--prior",
            paramLabel = "PRIOR",
            description = "For one-against-all: frequency (the default for up to 20 labels) or equal.")
    @Nullable
    Prior prior;

    @Option(
            names = "--false-accept-rate",
            paramLabel = "RATE",
            description =
                    "For alsr and src: the fraction of impostors that are not rejected as \"unknown\", such as 0.05.")
    @Nullable
    Double falseAcceptRate;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "The random seed. Training is deterministic for a given seed. Default: 0.")
    long seed;

    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    /** Rejects incompatible options, and derives the method and the task type that the others imply. */
    void validate() {
        checkUsage(preset == null || preset.equals("paper"), "--preset is " + preset + ", but must be paper");
        method = method == null && preset != null ? "mfsvm" : method;
        checkUsage(
                method == null || CLASSIFICATION_METHODS.contains(method) || REGRESSION_METHODS.contains(method),
                "--method is " + method + ", but must be one of " + CLASSIFICATION_METHODS + " or "
                        + REGRESSION_METHODS);
        checkUsage(
                preset == null || PAPER_PRESET_METHODS.contains(method),
                "--preset paper requires --method to be one of " + PAPER_PRESET_METHODS + "; got " + method);
        checkUsage(preset == null || extractor == null, "--preset paper determines the features; omit --extractor");
        checkUsage(
                auxiliaryColumns.isEmpty() || isMethod("powerset") || isMethod("composite"),
                "--with requires --method powerset or composite");
        checkUsage(
                !auxiliaryColumns.isEmpty() || !isMethod("powerset"),
                "--method powerset requires --with, to name the other attribute columns");
        checkUsage(
                preset == null || !isMethod("composite") || auxiliaryColumns.size() == 2,
                "--preset paper with --method composite requires two columns, --with GENDER,GROUP; got "
                        + auxiliaryColumns);
        checkUsage(
                prior == null || method == null || isMethod("one-against-all"),
                "--prior requires --method one-against-all; got " + method);
        checkUsage(falseAcceptRate == null || storesGallery(), "--false-accept-rate requires --method alsr or src");
        checkUsage(extractor == null || !isMethod("alsr"), "--method alsr operates on pixels; omit --extractor");
        if (method != null || prior != null) {
            TaskType implied =
                    method != null && REGRESSION_METHODS.contains(method) ? TaskType.NUMBER : TaskType.CATEGORY;
            checkUsage(
                    taskType == null || taskType == implied,
                    "--kind is " + taskType + ", but --method, --preset or --prior implies " + implied);
            taskType = implied;
        }
    }

    /** Returns whether the model stores its training faces as a gallery, so that one face per label suffices. */
    boolean storesGallery() {
        return isMethod("alsr") || isMethod("src");
    }

    /** Checks that each auxiliary column exists in {@code dataset} and has at least one value. */
    void requireColumns(FaceDataset dataset) {
        for (String column : auxiliaryColumns) {
            if (dataset.labelledBy(column).photos().isEmpty()) {
                throw new IllegalArgumentException("The --with column \"" + column + "\" is empty");
            }
        }
    }

    /**
     * Returns whether to train a regressor. Without {@code --kind} the task type is inferred from the labels, and an
     * inferred regression is announced on standard error. Mostly number-like labels are a usage error if treating them
     * as classes would exclude at least half of the photos.
     */
    boolean isRegressionTask(FaceDataset dataset, int minPeople) {
        if (taskType != null) {
            return taskType == TaskType.NUMBER;
        }
        List<LabelledPhoto> photos = dataset.photos();
        if (dataset.hasNumericLabels()) {
            command.commandLine()
                    .getErr()
                    .println("The labels are numeric, so a regressor is trained."
                            + " If they are class ids, add --kind category");
            return true;
        }
        long numberLikeCount = photos.stream()
                .filter(photo -> photo.label().matches("\\W?\\d.*"))
                .count();
        if (2 * numberLikeCount > photos.size()) {
            checkUsage(
                    2 * dataset.withoutRareLabels(minPeople).photos().size() > photos.size(),
                    "Labels such as " + photos.get(0).label()
                            + " are too rare to be classes. For regression, write them as plain numbers"
                            + " and add --kind number. Otherwise add --kind category");
        }
        return false;
    }

    FacePipeline createPipeline(String labelColumn) {
        if (isMethod("alsr")) {
            return AlsrPreset.DEFAULT.pipeline(BundledDetector.detector());
        }
        if (preset != null && !isMethod("mfsvm")) {
            return isMethod("powerset") ? BoxPipelines.paper() : CompositeAge.pipeline(BundledDetector.detector());
        }
        FacePipeline.Builder builder = FacePipeline.builder().detector(BundledDetector.detector());
        String defaultExtractor = preset != null ? "llc" : isAgeColumn(labelColumn) ? "network" : "joined";
        return switch (Objects.requireNonNullElse(extractor, defaultExtractor)) {
            case "joined" -> Pretrained.transferPipeline();
            case "network" -> Pretrained.networkPipeline();
            case "llc" -> Pretrained.pipeline();
            case "inner-face" -> Pretrained.innerFacePipeline();
            case "lbp" -> builder.extractor(Lbp.standard()).build();
            case "hog" -> builder.extractor(Hog.standard()).build();
            case "pixels" ->
                builder.aligner(FaceAligner.builder().size(32, 40).build())
                        .extractor(Pixels.standardised())
                        .build();
            default ->
                throw new ParameterException(
                        command.commandLine(),
                        "--extractor is " + extractor
                                + ", but must be joined, network, llc, inner-face, lbp, hog or pixels");
        };
    }

    /** Sets the selected trainer on {@code builder}. Pairwise trainers checkpoint to {@code cacheDirectory}. */
    AttributeTrainer.Builder applyTo(AttributeTrainer.Builder builder, @Nullable Path cacheDirectory) {
        builder.seed(seed);
        return switch (Objects.requireNonNullElse(method, "")) {
            case "svm" ->
                builder.classifier(createPairwiseTrainer(cacheDirectory).rankerOnly());
            case "mfsvm" ->
                builder.classifier((preset == null
                                ? createPairwiseTrainer(cacheDirectory).method(Mfsvm.of(LinearSvm.withCost(1)))
                                : createPairwiseTrainer(cacheDirectory).paper())
                        .rankerOnly());
            case "lda" -> builder.classifier(createPowersetTrainer().forLabels());
            case "knn" ->
                builder.classifier(createPowersetTrainer().nearestNeighbours().forLabels());
            case "powerset" ->
                builder.classifier((preset == null
                                ? createPowersetTrainer()
                                : createPowersetTrainer().paper())
                        .forLabels(createAuxiliaryAttributes()));
            case "alsr" ->
                builder.gallery(applyFalseAcceptRate(
                        AlsrPreset.DEFAULT.trainer().seed(seed).build()));
            case "src" ->
                builder.gallery(applyFalseAcceptRate(SparseRepClassifier.src().seed(seed)));
            case "composite" -> builder.regressor(createCompositeTrainer().seed(seed));
            default ->
                prior == null
                        ? builder
                        : builder.classifier(
                                OneAgainstAll.trainer().prior(prior).seed(seed));
        };
    }

    private SparseTrainer<?> applyFalseAcceptRate(SparseTrainer<?> trainer) {
        return falseAcceptRate == null ? trainer : trainer.rejectingStrangers(falseAcceptRate);
    }

    private PairwiseTrainer createPairwiseTrainer(@Nullable Path cacheDirectory) {
        PairwiseTrainer trainer = PairwiseAttributeModel.trainer().seed(seed);
        return cacheDirectory == null ? trainer : trainer.checkpoint(cacheDirectory.resolve("pairs"));
    }

    private PowersetTrainer createPowersetTrainer() {
        return AttributesPowerset.trainer().seed(seed);
    }

    private CompositeTrainer createCompositeTrainer() {
        if (preset != null) {
            return CompositeAge.trainer(auxiliaryColumns.get(0), auxiliaryColumns.get(1));
        }
        CompositeTrainer trainer = CompositeRegressor.trainer();
        for (Attribute column : createAuxiliaryAttributes()) {
            trainer = trainer.weighting(column);
        }
        return trainer;
    }

    private Attribute[] createAuxiliaryAttributes() {
        return auxiliaryColumns.stream()
                .map(column -> isAgeColumn(column) ? AgeBand.of(Columns.attribute(column)) : Columns.attribute(column))
                .toArray(Attribute[]::new);
    }

    private static boolean isAgeColumn(String column) {
        return column.strip().equalsIgnoreCase("age");
    }

    private boolean isMethod(String name) {
        return name.equals(method);
    }

    private void checkUsage(boolean condition, String message) {
        if (!condition) {
            throw new ParameterException(command.commandLine(), message);
        }
    }
}
