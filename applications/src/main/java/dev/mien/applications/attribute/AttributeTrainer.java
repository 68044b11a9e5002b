package dev.mien.applications.attribute;

import dev.mien.applications.FaceClassifier;
import dev.mien.applications.FaceRegressor;
import dev.mien.applications.dataset.Extraction;
import dev.mien.applications.dataset.FaceDataset;
import dev.mien.applications.dataset.LabelledPhoto;
import dev.mien.applications.dataset.Skipped;
import dev.mien.applications.report.EvaluationReport;
import dev.mien.applications.report.NumberReport;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Prior;
import dev.mien.classifiers.RegressionTrainer;
import dev.mien.classifiers.Trainer;
import dev.mien.classifiers.internal.linear.TrainingSet;
import dev.mien.classifiers.linear.OneAgainstAll;
import dev.mien.classifiers.ordinal.OrdinalRegressor;
import dev.mien.classifiers.sparse.SparseTrainer;
import dev.mien.core.batch.Batch;
import dev.mien.core.internal.Preconditions;
import dev.mien.features.FacePipeline;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Trains a model from labeled photos: a classifier with calibrated probabilities, or a regressor with prediction
 * intervals. Immutable.
 *
 * <pre>{@code
 * TrainedAttribute glasses = AttributeTrainer.builder().pipeline(Pretrained.transferPipeline()).build()
 *         .train(FaceDataset.csv(labels, "glasses"));
 * glasses.evaluation().writeHtml(report);
 * glasses.model().save(file);
 * }</pre>
 */
public final class AttributeTrainer {
    /** With more labels than this, as with names, training frequencies rarely reflect the prior at prediction time. */
    private static final int MAX_LABELS_FOR_FREQUENCY_PRIOR = 20;

    private final FacePipeline pipeline;
    private final @Nullable Trainer<?> classifier;
    private final RegressionTrainer<?> regressor;
    private final int minPeople;
    private final double confidenceThreshold;
    private final long seed;
    private final Batch batch;

    private AttributeTrainer(FacePipeline pipeline, Builder builder) {
        this.pipeline = pipeline;
        this.classifier = builder.classifier;
        this.regressor = Objects.requireNonNullElse(
                builder.regressor, OrdinalRegressor.trainer().seed(builder.seed));
        this.minPeople = builder.minPeople;
        this.confidenceThreshold = builder.confidenceThreshold;
        this.seed = builder.seed;
        this.batch = builder.batch;
    }

    /** {@return a builder with the default settings} A pipeline is required. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Extracts features and trains a classifier.
     *
     * @param dataset the labeled photos
     * @return the model and its evaluation
     * @throws IllegalArgumentException if fewer than two labels have usable photos of {@link Builder#minPeople} people
     */
    public TrainedAttribute train(FaceDataset dataset) {
        FaceDataset filtered = dataset.withoutRareLabels(minPeople);
        requireTwoLabels(filtered.photos(), filtered.skipped());
        return train(filtered.extract(pipeline, batch));
    }

    /**
     * Trains a classifier on extracted features.
     *
     * @param extraction features from this trainer's pipeline
     * @return the model and its evaluation
     * @throws IllegalArgumentException if the features are from another pipeline, or fewer than two labels have usable
     *     photos of {@link Builder#minPeople} people
     */
    public TrainedAttribute train(Extraction extraction) {
        Extraction faces = extraction.withoutRareLabels(minPeople);
        requireTwoLabels(faces.photos(), faces.skipped());
        LabelledFeatures features = getCheckedFeatures(faces);
        Trainer<?> trainer = Objects.requireNonNullElse(
                classifier,
                OneAgainstAll.trainer()
                        .seed(seed)
                        .prior(
                                features.labels().size() > MAX_LABELS_FOR_FREQUENCY_PRIOR
                                        ? Prior.EQUAL
                                        : Prior.FREQUENCY));
        // If each label is one person, the task is identification, so the folds hold out images instead of people.
        Extraction evaluationFaces = features.people() == features.labels().size() ? faces.withoutPersonIds() : faces;
        return new TrainedAttribute(
                FaceClassifier.of(pipeline, trainer.train(features, batch)).unsureBelow(confidenceThreshold),
                faces,
                () -> EvaluationReport.of(evaluationFaces.crossValidation(seed).evaluate(trainer, batch), faces)
                        .unsureBelow(confidenceThreshold));
    }

    /**
     * Extracts features and trains a regressor. A photo with a non-numeric label is skipped and reported.
     *
     * @param dataset photos with numeric labels
     * @return the model and its evaluation
     * @throws IllegalArgumentException if there are usable photos of fewer than ten people, or all labels are equal
     */
    public TrainedNumber trainNumber(FaceDataset dataset) {
        return trainRegressor(dataset.numeric().extract(pipeline, batch));
    }

    /**
     * Trains a regressor on extracted features. A photo with a non-numeric label is skipped and reported.
     *
     * @param extraction features from this trainer's pipeline
     * @return the model and its evaluation
     * @throws IllegalArgumentException if the features are from another pipeline, there are usable photos of fewer than
     *     ten people, or all labels are equal
     */
    public TrainedNumber trainNumber(Extraction extraction) {
        return trainRegressor(extraction.numeric());
    }

    private TrainedNumber trainRegressor(Extraction faces) {
        return new TrainedNumber(
                FaceRegressor.of(pipeline, regressor.train(getCheckedFeatures(faces), batch)),
                faces,
                () -> NumberReport.of(faces.crossValidationOfNumbers(seed).evaluateNumbers(regressor, batch), faces));
    }

    private LabelledFeatures getCheckedFeatures(Extraction faces) {
        LabelledFeatures features = faces.features();
        pipeline.space().checkContains(features.samples().get(0).features());
        return features;
    }

    private void requireTwoLabels(List<LabelledPhoto> photos, List<Skipped> skipped) {
        List<String> labels =
                photos.stream().map(LabelledPhoto::label).distinct().toList();
        Preconditions.checkArgument(
                labels.size() > 1,
                "Training needs two labels with usable photos%s, but has %s. Add photos%s%s",
                minPeople > 1 ? " of at least " + minPeople + " people each" : "",
                labels.isEmpty() ? "none" : "only " + labels.get(0),
                minPeople > 1 ? ", or lower minPeople" : "",
                skipped.stream()
                        .max(Comparator.comparing(Skipped::failed))
                        .map(example ->
                                ". " + skipped.size() + " photos were skipped. For example, " + example.reason())
                        .orElse(""));
    }

    /** Builds an {@link AttributeTrainer}. Not thread-safe. */
    public static final class Builder {
        private @Nullable FacePipeline pipeline;
        private @Nullable Trainer<?> classifier;
        private @Nullable RegressionTrainer<?> regressor;
        private int minPeople = 5;
        private double confidenceThreshold = FaceClassifier.DEFAULT_CONFIDENCE_THRESHOLD;
        private long seed;
        private Batch batch = Batch.onAllCores();

        private Builder() {}

        /**
         * Sets the feature pipeline, which is required.
         *
         * @param value the pipeline
         * @return this builder
         */
        public Builder pipeline(FacePipeline value) {
            pipeline = Objects.requireNonNull(value, "pipeline");
            return this;
        }

        /**
         * Sets the classifier trainer. The default is {@link OneAgainstAll}, with {@link Prior#FREQUENCY} for up to 20
         * labels and {@link Prior#EQUAL} for more.
         *
         * @param value the trainer
         * @return this builder
         */
        public Builder classifier(Trainer<?> value) {
            classifier = Objects.requireNonNull(value, "classifier");
            return this;
        }

        /**
         * Sets a sparse representation trainer as the classifier trainer, and keeps labels with a single photo unless
         * {@link #minPeople} is called afterwards. <b>The model contains the pixels or features of every training
         * face.</b>
         *
         * @param value the trainer
         * @return this builder
         */
        public Builder gallery(SparseTrainer<?> value) {
            minPeople = 1;
            return classifier(value);
        }

        /**
         * Sets the regression trainer. The default is {@link OrdinalRegressor#trainer()}.
         *
         * @param value the trainer
         * @return this builder
         */
        public Builder regressor(RegressionTrainer<?> value) {
            regressor = Objects.requireNonNull(value, "regressor");
            return this;
        }

        /**
         * Sets the minimum number of people per class. Labels with fewer are excluded. The default is 5.
         *
         * @param count the minimum, at least 2
         * @return this builder
         * @throws IllegalArgumentException if {@code count} is below 2
         */
        public Builder minPeople(int count) {
            minPeople = Preconditions.checkAtLeast("minPeople", count, TrainingSet.MIN_PEOPLE);
            return this;
        }

        /**
         * Sets the classifier's {@linkplain FaceClassifier#unsureBelow(double) confidence threshold}. The default is
         * 0.8.
         *
         * @param probability the threshold, in [0, 1]
         * @return this builder
         * @throws IllegalArgumentException if {@code probability} is out of range
         */
        public Builder unsureBelow(double probability) {
            confidenceThreshold = Preconditions.checkInRange("unsureBelow", probability, 0, 1);
            return this;
        }

        /**
         * Sets the seed of the evaluation folds and of the default trainers. The default is 0.
         *
         * @param value the seed
         * @return this builder
         */
        public Builder seed(long value) {
            seed = value;
            return this;
        }

        /**
         * Sets the executor and the progress listener. The default uses all cores.
         *
         * @param value the batch
         * @return this builder
         */
        public Builder batch(Batch value) {
            batch = Objects.requireNonNull(value, "batch");
            return this;
        }

        /**
         * Builds the trainer.
         *
         * @return an immutable trainer
         * @throws IllegalStateException if no pipeline was set
         */
        public AttributeTrainer build() {
            if (pipeline == null) {
                throw new IllegalStateException("A trainer requires a pipeline: call pipeline(...) before build()");
            }
            return new AttributeTrainer(pipeline, this);
        }
    }
}
