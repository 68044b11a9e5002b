package dev.mien.applications;

import dev.mien.classifiers.Classifier;
import dev.mien.classifiers.Predictor;
import dev.mien.core.Ranking;
import dev.mien.core.image.Face;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.store.Codec;
import dev.mien.core.store.Codecs;
import dev.mien.core.store.ModelFile;
import dev.mien.core.store.ModelFileException;
import dev.mien.features.FacePipeline;
import dev.mien.features.photo.Photo;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A {@link Classifier} with its feature pipeline, which classifies the faces in a photo. */
public final class FaceClassifier implements FaceModel {
    /** The default minimum probability at which the top label is accepted as the {@linkplain #answer answer}. */
    public static final double DEFAULT_CONFIDENCE_THRESHOLD = 0.8;

    static final Codec<FaceClassifier> CODEC = Codec.of(
            "face-classifier",
            FaceClassifier.class,
            (model, out) -> out.part("pipeline", model.pipeline)
                    .part("classifier", model.classifier)
                    .number("sure", model.confidenceThreshold),
            in -> new FaceClassifier(
                    in.part("pipeline", FacePipeline.class),
                    in.part("classifier", Classifier.class),
                    in.number("sure")));

    private final FacePipeline pipeline;
    private final Classifier classifier;
    private final double confidenceThreshold;

    private FaceClassifier(FacePipeline pipeline, Classifier classifier, double confidenceThreshold) {
        classifier.requireSpace(pipeline.space());
        this.pipeline = pipeline;
        this.classifier = classifier;
        this.confidenceThreshold = Preconditions.checkInRange("unsureBelow", confidenceThreshold, 0, 1);
    }

    /**
     * Combines a classifier with the pipeline that it was trained with.
     *
     * @param pipeline the feature pipeline
     * @param classifier the trained classifier
     * @return a model with the default confidence threshold
     * @throws IllegalArgumentException if the two have different feature spaces
     */
    public static FaceClassifier of(FacePipeline pipeline, Classifier classifier) {
        return new FaceClassifier(pipeline, classifier, DEFAULT_CONFIDENCE_THRESHOLD);
    }

    /**
     * Loads a model that {@link #save} wrote.
     *
     * @param file the model file
     * @return the model
     * @throws ModelFileException if the file is unreadable or corrupt, or contains another type of model
     */
    public static FaceClassifier load(Path file) throws ModelFileException {
        return ModelFile.load(FaceClassifier.class, Codecs.installed(), file);
    }

    /**
     * Loads a model from a stream, which is left open.
     *
     * @param in the contents of a model file
     * @param sourceName identifies the stream in error messages
     * @return the model
     * @throws ModelFileException if the stream is unreadable or corrupt, or contains another type of model
     */
    public static FaceClassifier load(InputStream in, String sourceName) throws ModelFileException {
        return ModelFile.load(FaceClassifier.class, Codecs.installed(), in, sourceName);
    }

    /**
     * Returns a copy with another confidence threshold.
     *
     * @param probability the minimum probability of an {@linkplain #answer answer}, in [0, 1]; 0 disables the threshold
     * @return the copy
     * @throws IllegalArgumentException if {@code probability} is out of range
     */
    public FaceClassifier unsureBelow(double probability) {
        return new FaceClassifier(pipeline, classifier, probability);
    }

    /** {@return the confidence threshold, in [0, 1]} */
    public double unsureBelow() {
        return confidenceThreshold;
    }

    @Override
    public FacePipeline pipeline() {
        return pipeline;
    }

    @Override
    public FaceClassifier withPipeline(FacePipeline newPipeline) {
        return new FaceClassifier(newPipeline, classifier, confidenceThreshold);
    }

    @Override
    public Predictor predictor() {
        return classifier;
    }

    /** {@return the classifier of feature vectors} */
    public Classifier classifier() {
        return classifier;
    }

    /**
     * Detects and classifies every face, on the calling thread.
     *
     * @param photo the photo to classify
     * @return one result per face, from left to right; empty if no face is detected
     */
    public List<ClassifiedFace> classify(Photo photo) {
        return pipeline.detect(photo).stream()
                .map(face -> {
                    Ranking ranking = rank(photo, face);
                    return new ClassifiedFace(face, ranking, answer(ranking));
                })
                .toList();
    }

    /**
     * Classifies one face.
     *
     * @param photo the photo that contains the face
     * @param face a face from a detector or from {@link FacePipeline#cropped}
     * @return the labels in descending order of probability
     */
    public Ranking rank(Photo photo, Face face) {
        return classifier.rank(pipeline.features(photo, face));
    }

    /**
     * Applies the confidence threshold to a ranking.
     *
     * @param ranking a ranking from this model
     * @return the top label; empty if it is below the threshold or the face is rejected as unknown
     */
    public Optional<String> answer(Ranking ranking) {
        return ranking.bestIfAtLeast(confidenceThreshold);
    }

    @Override
    public String toString() {
        return "FaceClassifier[labelCount=" + classifier.labels().size() + ", confidenceThreshold="
                + confidenceThreshold + ", space=" + pipeline.space() + "]";
    }
}
