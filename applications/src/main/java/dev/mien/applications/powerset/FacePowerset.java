package dev.mien.applications.powerset;

import dev.mien.applications.FaceClassifier;
import dev.mien.applications.FaceModel;
import dev.mien.classifiers.Predictor;
import dev.mien.classifiers.powerset.AttributesPowerset;
import dev.mien.classifiers.powerset.Posterior;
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

/**
 * An {@link AttributesPowerset} with its feature pipeline, which predicts several attributes of each face jointly.
 *
 * <pre>{@code
 * FacePipeline pipeline = BoxPipelines.textured();
 * Extraction photos = FaceDataset.csv(labels, "gender").extract(pipeline);
 * AttributedFeatures faces = AttributedFeatures.of("gender", photos.features()).with(Columns.attribute("glasses"));
 * FacePowerset.of(pipeline, AttributesPowerset.trainer().train(faces)).save(file);
 *
 * FacePowerset.load(file).describe(Photo.read(photo));
 * }</pre>
 */
public final class FacePowerset implements FaceModel {
    /**
     * A detected face and its attribute probabilities.
     *
     * @param face the detected face
     * @param attributes the joint posterior distribution of the attributes
     */
    public record Description(Face face, Posterior attributes) {}

    static final Codec<FacePowerset> CODEC = Codec.of(
            "face-powerset",
            FacePowerset.class,
            (model, out) -> out.part("pipeline", model.pipeline).part("powerset", model.powerset),
            in -> of(in.part("pipeline", FacePipeline.class), in.part("powerset", AttributesPowerset.class)));

    private final FacePipeline pipeline;
    private final AttributesPowerset powerset;

    private FacePowerset(FacePipeline pipeline, AttributesPowerset powerset) {
        this.pipeline = pipeline;
        this.powerset = powerset;
    }

    /**
     * Combines a powerset with the pipeline that it was trained with.
     *
     * @param pipeline the feature pipeline
     * @param powerset the trained powerset
     * @return the model
     * @throws IllegalArgumentException if the two have different feature spaces
     */
    public static FacePowerset of(FacePipeline pipeline, AttributesPowerset powerset) {
        powerset.requireSpace(pipeline.space());
        return new FacePowerset(pipeline, powerset);
    }

    /** {@return the codecs of all built-in types, which are {@link Codecs#installed()}} */
    public static Codecs codecs() {
        return Codecs.installed();
    }

    /**
     * Loads a model that {@link #save} wrote.
     *
     * @param file the model file
     * @return the model
     * @throws ModelFileException if the file is unreadable or corrupt, or contains another type of model
     */
    public static FacePowerset load(Path file) throws ModelFileException {
        return ModelFile.load(FacePowerset.class, codecs(), file);
    }

    /**
     * Loads a model from a stream, which is left open.
     *
     * @param in the contents of a model file
     * @param sourceName identifies the stream in error messages
     * @return the model
     * @throws ModelFileException if the stream is unreadable or corrupt, or contains another type of model
     */
    public static FacePowerset load(InputStream in, String sourceName) throws ModelFileException {
        return ModelFile.load(FacePowerset.class, codecs(), in, sourceName);
    }

    @Override
    public FacePipeline pipeline() {
        return pipeline;
    }

    @Override
    public Predictor predictor() {
        return powerset;
    }

    @Override
    public FacePowerset withPipeline(FacePipeline newPipeline) {
        return of(newPipeline, powerset);
    }

    /** {@return the powerset model of feature vectors} */
    public AttributesPowerset powerset() {
        return powerset;
    }

    /**
     * Returns the marginal classifier of one attribute, which has its own confidence threshold.
     *
     * @param attribute one of the powerset's attributes
     * @return a classifier with the same pipeline
     * @throws IllegalArgumentException if the powerset has no such attribute
     */
    public FaceClassifier classifier(String attribute) {
        return FaceClassifier.of(pipeline, powerset.classifier(attribute));
    }

    /**
     * Detects every face and predicts its attributes, on the calling thread.
     *
     * @param photo the photo to analyze
     * @return one result per face, from left to right; empty if no face is detected
     */
    public List<Description> describe(Photo photo) {
        return pipeline.detect(photo).stream()
                .map(face -> new Description(face, predict(photo, face)))
                .toList();
    }

    /**
     * Predicts the attributes of one face.
     *
     * @param photo the photo that contains the face
     * @param face a face from a detector or from {@link FacePipeline#cropped}
     * @return the joint posterior distribution of the attributes
     */
    public Posterior predict(Photo photo, Face face) {
        return powerset.predict(pipeline.features(photo, face));
    }

    @Override
    public String toString() {
        return "FacePowerset[attributes=" + powerset.attributes() + ", space=" + pipeline.space() + "]";
    }
}
