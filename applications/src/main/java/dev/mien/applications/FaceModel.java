package dev.mien.applications;

import dev.mien.classifiers.Predictor;
import dev.mien.core.store.Codecs;
import dev.mien.core.store.ModelFile;
import dev.mien.core.store.ModelFileException;
import dev.mien.features.FacePipeline;
import java.io.IOException;
import java.nio.file.Path;

/**
 * A trained model with the feature pipeline that it was trained with, stored together in one file. The built-in
 * implementations are {@link FaceClassifier} (including sparse representation galleries), {@link FaceRegressor},
 * {@code FacePowerset} and {@code FaceVerifier}. Implementations are immutable and thread-safe.
 */
public interface FaceModel extends AutoCloseable {
    /** {@return the codecs of all built-in types, which are {@link Codecs#installed()}} */
    static Codecs codecs() {
        return Codecs.installed();
    }

    /**
     * Loads a classifier, gallery, regressor, powerset or verifier. A saved {@link FaceAnalyzer} has several pipelines
     * and is not a {@code FaceModel}: load it with {@code ModelFile.load(FaceAnalyzer.class, codecs(), file)}.
     *
     * @param file the model file
     * @return the model, as an instance of the class that was saved
     * @throws ModelFileException if the file is unreadable or corrupt, or contains no {@code FaceModel}
     */
    static FaceModel load(Path file) throws ModelFileException {
        return ModelFile.load(FaceModel.class, codecs(), file);
    }

    /** {@return the pipeline that detects faces and extracts the model's features} */
    FacePipeline pipeline();

    /** {@return the trained model of feature vectors, with its feature space and provenance} */
    Predictor predictor();

    /**
     * Returns a copy with another pipeline of the same feature space, such as one with another detector.
     *
     * @param newPipeline the pipeline of the copy
     * @return the copy
     * @throws IllegalArgumentException if {@code newPipeline} has another feature space
     */
    FaceModel withPipeline(FacePipeline newPipeline);

    /**
     * Saves the model and its pipeline atomically: on failure, an existing file is unchanged.
     *
     * @param file the destination
     * @throws IOException if the file cannot be written
     */
    default void save(Path file) throws IOException {
        ModelFile.save(this, codecs(), file);
    }

    /** Releases the pipeline's native memory. */
    @Override
    default void close() {
        pipeline().close();
    }
}
