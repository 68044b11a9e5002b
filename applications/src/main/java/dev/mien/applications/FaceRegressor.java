package dev.mien.applications;

import dev.mien.classifiers.Predictor;
import dev.mien.classifiers.Regressor;
import dev.mien.core.Estimate;
import dev.mien.core.image.Face;
import dev.mien.core.store.Codec;
import dev.mien.core.store.Codecs;
import dev.mien.core.store.ModelFile;
import dev.mien.core.store.ModelFileException;
import dev.mien.features.FacePipeline;
import dev.mien.features.photo.Photo;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;

/** A {@link Regressor} with its feature pipeline, which estimates a numeric attribute of the faces in a photo. */
public final class FaceRegressor implements FaceModel {
    static final Codec<FaceRegressor> CODEC = Codec.of(
            "face-regressor",
            FaceRegressor.class,
            (model, out) -> out.part("pipeline", model.pipeline).part("regressor", model.regressor),
            in -> of(in.part("pipeline", FacePipeline.class), in.part("regressor", Regressor.class)));

    private final FacePipeline pipeline;
    private final Regressor regressor;

    private FaceRegressor(FacePipeline pipeline, Regressor regressor) {
        this.pipeline = pipeline;
        this.regressor = regressor;
    }

    /**
     * Combines a regressor with the pipeline that it was trained with.
     *
     * @param pipeline the feature pipeline
     * @param regressor the trained regressor
     * @return the model
     * @throws IllegalArgumentException if the two have different feature spaces
     */
    public static FaceRegressor of(FacePipeline pipeline, Regressor regressor) {
        regressor.requireSpace(pipeline.space());
        return new FaceRegressor(pipeline, regressor);
    }

    /**
     * Loads a model that {@link #save} wrote.
     *
     * @param file the model file
     * @return the model
     * @throws ModelFileException if the file is unreadable or corrupt, or contains another type of model
     */
    public static FaceRegressor load(Path file) throws ModelFileException {
        return ModelFile.load(FaceRegressor.class, Codecs.installed(), file);
    }

    /**
     * Loads a model from a stream, which is left open.
     *
     * @param in the contents of a model file
     * @param sourceName identifies the stream in error messages
     * @return the model
     * @throws ModelFileException if the stream is unreadable or corrupt, or contains another type of model
     */
    public static FaceRegressor load(InputStream in, String sourceName) throws ModelFileException {
        return ModelFile.load(FaceRegressor.class, Codecs.installed(), in, sourceName);
    }

    @Override
    public FacePipeline pipeline() {
        return pipeline;
    }

    @Override
    public FaceRegressor withPipeline(FacePipeline newPipeline) {
        return of(newPipeline, regressor);
    }

    @Override
    public Predictor predictor() {
        return regressor;
    }

    /** {@return the regressor of feature vectors} */
    public Regressor regressor() {
        return regressor;
    }

    /**
     * Detects every face and estimates its value, on the calling thread.
     *
     * @param photo the photo to analyze
     * @return one result per face, from left to right; empty if no face is detected
     */
    public List<EstimatedFace> estimate(Photo photo) {
        return pipeline.detect(photo).stream()
                .map(face -> new EstimatedFace(face, estimate(photo, face)))
                .toList();
    }

    /**
     * Estimates the value of one face.
     *
     * @param photo the photo that contains the face
     * @param face a face from a detector or from {@link FacePipeline#cropped}
     * @return the estimate, in the unit of the training labels
     */
    public Estimate estimate(Photo photo, Face face) {
        return regressor.estimate(pipeline.features(photo, face));
    }

    @Override
    public String toString() {
        return "FaceRegressor[space=" + pipeline.space() + "]";
    }
}
